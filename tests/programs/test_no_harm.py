"""A program runs only as often as the user asks, and a throwaway run cannot find its folder."""

import errno
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from hanoi_tui.programs.feedback.foresight import is_harmless, only_defines_functions
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.runner import Runner
from tests import solvers
from tests.driving import asynchronous, eventually, launched, shown, until

SAMPLES = Path(__file__).parents[1] / "samples/losses"
HANOI = solvers.HANOI + solvers.SOLVE


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def runs(tmp_path):
    """Writes a.py, which counts its runs wherever it is run, and gives that count."""
    log = tmp_path / "runs"
    log.touch()
    Path("counter.py").write_text(f"with open({str(log)!r}, 'a') as log: log.write('x')")
    Path("a.py").write_text(f"import counter\n{HANOI}")
    return lambda: len(log.read_text())


@pytest.mark.parametrize("name", ["logs_its_moves.py", "module_opens_a_log/solver.py"])
def test_a_log_is_left_as_python_leaves_it(cli, name):
    status, out, _ = cli("teach", name, "--disks", "4")
    assert (status, "15 moves" in out) == (0, True)
    assert len(Path(name).with_name("moves.txt").read_text().splitlines()) == 7


@pytest.mark.parametrize("command", [["teach"], ["export", "-o", "a.svg"]])
@pytest.mark.parametrize(("disks", "count"), [([], 1), (["--disks", 3], 1), (["--disks", 5], 2)])
def test_only_another_size_runs_it_once_more(cli, runs, command, disks, count):
    assert (cli(*command, "a.py", *disks)[0], runs()) == (0, count)


@asynchronous
async def test_each_key_runs_it_once(runs):
    async with launched(["teach", "a.py"]) as pilot:
        assert (re.findall(r"\d [✓✗]", shown(pilot)), runs()) == (["3 ✓"], 1)
        await pilot.press("d", "5", "enter")
        await until(pilot, "· 5 disks")
        assert (re.findall(r"\d [✓✗]", shown(pilot)), runs()) == (["3 ✓", "5 ✓"], 2)
        await pilot.press("ctrl+r")
        await until(pilot, "· 3 disks")
        assert runs() == 3
        Path("a.py").write_text(Path("a.py").read_text().replace("(3,", "(4,"))
        await until(pilot, "saved elsewhere")
        await pilot.press("ctrl+r")
        await until(pilot, "· 4 disks")
        await eventually(lambda: runs() == 4)


@asynchronous
async def test_a_file_of_definitions_runs_once(cli, runs):
    Path("a.py").write_text("import counter\nopen('b', 'a').close()\ndef f(n):\n    return n\n")
    assert "--call" in cli("export", "a.py", "-o", "a.svg")[2]
    async with launched(["teach", "a.py"]) as pilot:
        await until(pilot, "It defines f(n)")
        await pilot.press(*"f(4)", "enter")
        await until(pilot, "f(4) is called")
    assert runs() == 1


@pytest.mark.parametrize(
    "line", ["import os", "from os import sep", "o = open", "exec", "eval", "__import__"]
)
def test_any_way_out_counts_even_inside_a_function(line):
    assert is_harmless(Source(Path("a.py"), HANOI))
    assert not is_harmless(Source(Path("a.py"), f"{HANOI}\ndef g():\n    {line}"))


@pytest.mark.parametrize(
    "line", ["x = f()", "print(1)", "if __name__: pass", "doctest.testmod()", "return"]
)
def test_a_script_is_no_file_of_definitions(line):
    assert not only_defines_functions(Source(Path("a.py"), f"def f(): pass\n{line}"))


@pytest.mark.parametrize("lowest", ["n", "9"])
def test_a_right_solver_with_two_shrinking_numbers_gets_no_cross(taught_grade, lowest):
    text = Path("two_numbers_shrink.py").read_text().replace("(n, n", f"({lowest}, n")
    report = taught_grade(text).report
    assert (report.passed, report.disks, report.sizes) == (True, 3, {})


@pytest.mark.parametrize("forking", {False, hasattr(os, "fork")})
def test_no_path_of_a_throwaway_run_leads_to_the_real_folder(forking):
    Path("tools").mkdir()
    Path("tools/deep.py").write_text("print(__file__)")
    Path("near.py").write_text("print(__file__)")
    Path("a.py").write_text(
        "import os, sys; import near\nfrom tools import (\n    deep,\n)\n"
        "print(__file__, sys.argv[0], sys.path[0], os.getcwd(), sep='\\n')"
    )
    with closing(Runner(forking)) as runner:
        *paths, folder = runner.run(Source.read(Path("a.py")).request).output.splitlines()
    names = [Path(path).relative_to(folder).as_posix() for path in paths]
    assert names == ["near.py", "tools/deep.py", "a.py", "a.py", "."]
    assert not Path(folder).exists()


def test_marking_leaves_no_log(cli):
    _, out, _ = cli("check", "--run", "logs_its_moves.py", "module_opens_a_log", "--json")
    assert out.count('"verdict": "optimal"') == 2
    assert not list(Path().rglob("moves.txt"))


@pytest.mark.parametrize(
    "option", ["--theme", "--size", "--panes", "--speed", "--step", "--at", "--call", "-o"]
)
def test_export_checks_its_options_first(cli, runs, option):
    status, _, errors = cli("export", "a.py", "-o", "a.svg", option, "no/such!.svg")
    assert (status, errors.count("\n"), runs()) == (2, 1, 0)


def test_corrected_marks_are_kept(cli, runs):
    Path("marks.csv").write_text("by hand")
    status, _, errors = cli("check", "--run", "a.py", "-o", "marks.csv")
    assert (status, "--force" in errors, runs()) == (2, True, 0)
    assert Path("marks.csv").read_text() == "by hand"


def test_a_file_that_appears_during_marking_is_kept(cli):
    Path("a.py").write_text(f"open({str(Path.cwd() / 'marks.csv')!r}, 'w').write('mine')\n{HANOI}")
    status, out, _ = cli("check", "--run", "a.py", "-o", "marks.csv")
    assert (status, "optimal" in out, Path("marks.csv").read_text()) == (2, True, "mine")


def test_the_table_is_printed_though_its_file_is_locked(cli, monkeypatch):
    def locked(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    Path("a.txt").write_text("A -> B\nA -> C\nB -> C\n")
    cli("check", "a.txt")  # skips the test where there is no marking
    monkeypatch.setattr("hanoi_tui.marking.commands.data_reports.write_whole", locked)
    status, out, errors = cli("check", "a.txt", "-o", "marks.csv")
    assert (status, "optimal" in out, "cannot write" in errors) == (2, True, True)


def test_no_code_page_garbles_the_output():
    text = "print(input())\n" + HANOI.replace("'A', 'B', 'C'", "*'甲乙丙'")
    Path("a.py").write_text(text, encoding="utf-8")
    out = subprocess.run(
        [sys.executable, "-m", "hanoi_tui", "teach", "a.py"],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        input="Größe\n",
        capture_output=True,
        encoding="utf-8",
    ).stdout.splitlines()
    assert out[:2] == ["Größe", "甲 -> 丙"]
    assert re.match("optimal.*from 甲 to 丙", out[-1])


@asynchronous
async def test_a_solver_that_was_stopped_can_be_run_with_fewer_disks():
    text = solvers.HANOI.replace("\n", "\n    if n == 5 and a == 'C': input()\n", 1)
    call = "hanoi(20, 'A', 'B', 'C')"
    Path("a.py").write_text(f"import os\n{text}\n{call}")
    async with launched(["teach", "a.py"]) as pilot:
        await until(pilot, "The program asks")
        await pilot.press("escape")
        await until(pilot, "Cut off")
        await pilot.press("d", "2", "enter")
        await until(pilot, "2 ✓")
