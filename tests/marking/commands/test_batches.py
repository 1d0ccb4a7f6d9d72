"""Files as they arrive, and the reports on them."""

import csv
import io
import json
import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from hanoi_tui.marking.commands import workers
from hanoi_tui.programs import zips
from hanoi_tui.programs.notebook import code_cells
from tests import plain
from tests.solvers import HANOI, LOOP, SOLVE

OUTPUTS = Path(__file__).parents[2] / "samples/outputs"
RIGHT, MOVES = HANOI + SOLVE, "\n".join(plain.arrows(3))
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such files")


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data if isinstance(data, bytes) else data.encode())


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def verdicts(cli):
    def run(*arguments):
        reports = map(json.loads, cli("check", "--run", "--json", *arguments)[1].splitlines())
        return {Path(report["file"]).as_posix(): report["verdict"] for report in reports}

    return run


def test_a_zip_of_zips_stays_in_its_scratch_folder(verdicts, tmp_path):
    inner = zipped({"src/main.py": "from solver import *\n" + SOLVE, "src/solver.py": HANOI})
    outer = {"ann/work.zip": inner, "../../bo.py": RIGHT, "__MACOSX/._x.py": "", "cy.zip": "x"}
    write({"in/all.zip": zipped(outer)})
    assert verdicts("in/all.zip") == {
        "in/all.zip/ann/work.zip/src/main.py": "optimal",
        "in/all.zip/bo.py": "optimal",
        "in/all.zip/cy.zip": "unreadable",
    }
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "all.zip"]


@pytest.mark.parametrize("limit", ["MOST_UNPACKED", "MOST_ENTRIES", "DEEPEST"])
def test_zips_past_a_limit_are_refused(cli, monkeypatch, limit):
    monkeypatch.setattr(zips, limit, 1)
    write({"a.zip": zipped({"b.zip": zipped({"c.txt": MOVES})})})
    status, out, _ = cli("check", "a.zip")
    assert (status, "limit" in out) == (1, True)


def test_wildcards_classmates_and_binary_files(cli, verdicts):
    png = (OUTPUTS.parents[2] / "screenshots/watch.png").read_bytes()
    write({"a.py": "import random\nrandom.seed()\n" + RIGHT, "random.py": "1/0", "me.png": png})
    assert verdicts("*.py") == {"a.py": "optimal", "random.py": "error"}
    status, out, _ = cli("check", "--run", "a.py", "me.png")
    assert (status, out.splitlines()[-1]) == (0, "Skipped 1 binary file: me.png")
    assert cli("check", "me.png")[0] == 1


@posix
def test_links_are_followed_once_and_a_fifo_is_not_opened(verdicts):
    write({"elsewhere/a.py": RIGHT, "class/Hanoi.java": "class Hanoi {}"})
    os.symlink("../elsewhere", "class/ann")
    os.symlink("../class", "elsewhere/back")
    os.mkfifo("class/pipe.py")
    assert verdicts("class") == {
        "class/Hanoi.java": "unreadable",
        "class/ann/a.py": "optimal",
        "class/pipe.py": "unreadable",
    }


def test_source_is_decoded_as_python_does_it(verdicts):
    text = f"# déplacer\n{RIGHT}".replace("\n", "\r\n")
    latin = text.encode("cp1252")
    write({"a.py": text.encode("utf-8-sig"), "b.py": b"# coding: cp1252\n" + latin, "c.py": latin})
    assert list(verdicts(".").values()) == ["optimal", "optimal", "error"]


def test_a_notebook_with_magics(verdicts):
    cells = [("markdown", "1/0"), ("code", "!pip install x\n" + HANOI), ("code", "%time " + SOLVE)]
    notebook = {"cells": [{"cell_type": kind, "source": [text]} for kind, text in cells]}
    write({"a.ipynb": json.dumps(notebook), "b.ipynb": "[]"})
    assert list(verdicts(".").values()) == ["optimal", "unreadable"]


def test_the_table_points_out_an_odd_goal_and_quotes_the_blamed_line(cli):
    to_b, wrong = RIGHT.replace("'B', 'C'", "'C', 'B'"), RIGHT.replace("b, a, c", "b, c, a")
    write({"a.py": RIGHT, "b.py": RIGHT, "c.py": to_b, "d.py": wrong, "e.py": HANOI})
    out = cli("check", "--run", ".")[1]
    assert out.split("\n")[0].split() == ["File", "Verdict", "Disks", "Moves"]
    assert out.count("! It ends on B, where the others end on C.") == 1
    assert "5 | hanoi(n - 1, b, c, a)" in out
    assert "always works" not in out


def test_the_fields_for_programs_and_spreadsheets(cli):
    write(
        {
            "zoé.py": RIGHT.replace("b, a, c", "b, c, a"),
            "long.txt": "A->B\nB->C\nA->B\nC->A\nB->C\nA->C",
        }
    )
    out = cli("check", "--run", "zoé.py", "long.txt", "--csv")[1]
    assert out.startswith("\ufefffile,")
    program, text = csv.DictReader(io.StringIO(out[1:]))
    assert program["sizes"].startswith("1:optimal 2:unsolved 3:illegal")
    assert (program["file"], program["recursive"], program["source_line"]) == (
        "zoé.py",
        "True",
        "5",
    )
    assert (text["verdict"], text["moves"], text["extra_moves"]) == ("solved", "6", "3")


def test_the_report_shows_the_fault_and_how_the_text_was_read(cli):
    status, out, _ = cli("check", OUTPUTS / "bug-first-call-not-swapped.txt")
    assert status == 1
    for words in "illegal for 3 disks", "output line 2", "#3#", "inferred", "started on A":
        assert words in out


def test_a_batch_survives_bad_files_and_points_out_an_odd_count(cli):
    names = "xyz.txt", "missing.txt", "two-disks.txt", "chinese.txt", "../programs/prints.py"
    status, out, _ = cli("check", *(OUTPUTS / name for name in names))
    assert status == 1
    assert out.count("! 2 disks, where 3 is expected") == 1
    assert "5 files: 3 optimal, 1 unreadable, 1 error" in out


@posix
def test_students_text_stays_text(cli):
    name = "=cmd[bold]\x1b[31m;+1"
    write({name: "\x1b]0;title\x07[red]hello\x9b\n" + MOVES})
    for files in [name], [name, name]:
        out = cli("check", *files)[1]
        assert "=cmd[bold]?[31m" in out
        assert out.replace("\n", "").isprintable()
    [row] = csv.DictReader(io.StringIO(cli("check", name, "--csv")[1][1:]))
    assert (row["file"], row["verdict"]) == ("'=cmd[bold]?[31m;'+1", "optimal")


def test_a_students_own_tests_are_not_the_submission(verdicts):
    write({"ivy/hanoi.py": RIGHT, "ivy/test_hanoi.py": "import hanoi"})
    assert verdicts("ivy") == {"ivy/hanoi.py": "optimal"}


def test_advice_on_wording_is_only_for_output(cli):
    write(
        {
            "README.md": "My homework",
            "out.txt": "My homework",
            "five.txt": "\n".join(plain.arrows(5)),
        }
    )
    assert ["always works" in cli("check", name)[1] for name in ("README.md", "out.txt")] == [
        False,
        True,
    ]
    assert "right for 5 disks" in cli("check", "five.txt", "--disks", 3)[1]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_bad_entry_costs_only_itself(verdicts):
    long = "x" * 300 + ".py"
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("lzma.py", RIGHT, zipfile.ZIP_LZMA)
        for name in "rare.py", "locked.py", "a.py", "b.py", "b.py/c.py", long:
            archive.writestr(name, RIGHT)
        archive.writestr("a.py", "1/0")
        archive.getinfo("rare.py").compress_type = 77
        archive.getinfo("locked.py").flag_bits |= 1
    data = Path("a.zip").read_bytes()
    write({"a.zip": data[:41] + b"\xff" * 20 + data[61:]})
    assert verdicts("a.zip") == {
        "a.zip/a (2).py": "error",
        **{f"a.zip/{name}": "optimal" for name in ("a.py", "b (2).py", "b.py/c.py")},
        **{f"a.zip/{name}": "unreadable" for name in ("lzma.py", "rare.py", "locked.py", long)},
    }


@pytest.mark.parametrize("top", ["class", "all.zip"])
def test_a_folder_with_nothing_to_judge_gets_a_row(verdicts, top):
    png = (OUTPUTS.parents[2] / "screenshots/watch.png").read_bytes()
    files = {"ann/a.py": RIGHT, "ann/img/a.png": png, "bo/img/b.png": png, "cy/.hidden": ""}
    write({f"class/{name}": data for name, data in files.items()})
    write({"all.zip": zipped(files | {"di/": ""})})
    os.mkdir("class/di")
    barren = {f"{top}/{name}": "unreadable" for name in ("bo", "cy", "di")}
    assert verdicts(top) == {f"{top}/ann/a.py": "optimal", **barren}


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Zoë", "utf-8"),
        ("李明", "utf-8"),
        ("José/hanoi", "cp850"),
        ("Jürgen Müller", "cp437"),
        ("Иван Петров", "cp866"),
        ("山田太郎の課題", "cp932"),
    ],
)
def test_names_without_the_utf8_flag(verdicts, name, encoding):
    raw = name.encode(encoding)
    blank = "Q" * len(raw)
    write({"a.zip": zipped({f"{blank}.txt": MOVES}).replace(blank.encode(), raw)})
    assert verdicts("a.zip") == {f"a.zip/{name}.txt": "optimal"}


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("command", [["check", "--run", "a.zip"], ["run", "a.zip/a.py"]])
def test_a_signal_leaves_nothing_behind(tmp_path, name, command):
    pid, number = tmp_path / "pid", getattr(signal, name)
    stuck = f"import os, pathlib\npathlib.Path({str(pid)!r}).write_text(str(os.getpid()))\n"
    write({"a.zip": zipped({"a.py": stuck + "sum(range(10**12))"})})
    os.mkdir("temp")
    environment = os.environ | {"TMPDIR": str(tmp_path / "temp")}
    with subprocess.Popen([sys.executable, "-m", "hanoi_tui", *command], env=environment) as ours:
        while ours.poll() is None and not (pid.exists() and pid.read_text()):
            time.sleep(0.02)
        ours.send_signal(number)
    assert (ours.returncode, os.listdir("temp")) == (128 + number, [])
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid.read_text()), 0)


@posix
def test_the_app_keeps_a_zip_unpacked_only_while_it_is_open(tmp_path):
    from tests.terminal import Terminal

    write({"a.zip": zipped({"a.py": RIGHT})})
    os.mkdir("temp")
    command = [sys.executable, "-m", "hanoi_tui", "run", "a.zip/a.py"]
    with Terminal(command, TMPDIR=str(tmp_path / "temp")) as terminal:
        terminal.wait_for("q Quit")
        assert list(Path("temp").rglob("a.py"))
        terminal.process.terminate()
        terminal.finish(20)
    assert os.listdir("temp") == []


def notebook_of(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]}).encode()


@pytest.mark.parametrize(
    "cells",
    [
        ["%%time\n" + HANOI, "\n%%capture out\n%time " + SOLVE],
        ["%%bash\necho it's (\nls", "pip install x", RIGHT],
        ["files = !ls\nfirst = files[0]\nhome = %env HOME", RIGHT, "hanoi?\n??hanoi"],
        ["if True:\n    !echo it's \\\n  a (\n    %ls", HANOI, "  x = %time " + SOLVE],
    ],
)
def test_a_notebook_that_jupyter_runs(verdicts, cells):
    write({"a.ipynb": notebook_of(*cells)})
    assert verdicts("a.ipynb") == {"a.ipynb": "optimal"}


@pytest.mark.parametrize("cell", ['a = """\n!b\n%c\nd?\n"""', "a = (7\n%b)", "f(1,\n%b)", "a b"])
def test_python_is_left_as_it_is_whether_right_or_wrong(cell):
    assert code_cells(notebook_of(cell)) == cell + "\n"
    assert code_cells(notebook_of("!ls\n" + cell)) == f"pass  # !ls\n{cell}\n"


def test_a_path_inside_a_zip_opens_as_check_printed_it(cli):
    inner = zipped({"main.py": "from solver import *\n" + SOLVE, "solver.py": HANOI})
    write({"a.zip": zipped({"ann/b.zip": inner, "out.txt": MOVES, "bad.zip": "x"})})
    name = "a.zip/ann/b.zip/main.py"
    for command in ["run", name], ["replay", "a.zip/out.txt"]:
        assert cli(*command)[1].startswith(f"{command[1]}: optimal")
    assert cli("teach", name)[1].splitlines()[-1].startswith("optimal")
    assert cli("export", name, "-o", "a.svg")[0] == 0
    assert "no such file" in cli("run", "a.zip/ann/none.py")[2]
    assert "damaged" in cli("run", "a.zip/bad.zip/a.py")[2]


def test_a_solver_that_is_not_recursive_is_pointed_out(cli):
    write({"a.py": RIGHT, "b.py": LOOP + "solve(3)", "c.py": "def (", "d.txt": MOVES})
    for name in ".", "b.py":
        assert cli("check", "--run", name)[1].count("not recursive") == 1


def test_the_output_file(cli):
    write({"é.txt": MOVES, "out.csv": "older"})
    for name, flags, form in ("out.csv", [], "--csv"), ("out.dat", ["--json"], "--json"):
        assert cli("check", "é.txt", "-o", name, "--force", *flags)[0] == 0
        assert Path(name).read_bytes() == cli("check", "é.txt", form)[1].encode()


@pytest.mark.parametrize("name", ["in/a.txt", "in/b.zip", "in", "no/a.csv", "new/", "", "x" * 300])
def test_a_bad_output_file_is_refused(cli, name):
    write({"in/a.txt": MOVES, "in/b.zip": zipped({"a.txt": MOVES})})
    status, out, errors = cli("check", "in", "--csv", "-o", name)
    assert (status, out, errors.count("\n")) == (2, "", 1)


def test_plain_check_loads_only_what_it_needs():
    write({"a.txt": MOVES})
    command = [sys.executable, "-X", "importtime", "-m", "hanoi_tui", "check", "a.txt"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    for name in "hanoi_tui.programs.tracing", "rich.console", "hanoi_tui.programs.zips":
        assert name not in loaded


@pytest.mark.skipif(sys.platform != "linux", reason="only a fork inherits the patch")
def test_one_file_cannot_hold_up_a_batch(verdicts, monkeypatch):
    real = workers.grade

    def grade(source, task, runner):
        while "slow" in source.path.name:
            pass
        return 1 / 0 if "fault" in source.path.name else real(source, task, runner)

    monkeypatch.setattr(workers, "grade", grade)
    monkeypatch.setattr(workers, "SECONDS_A_FILE", 3)
    write(dict.fromkeys(["fault.py", "right.py", "slow.py"], RIGHT))
    found = verdicts("--run", "fault.py", "slow.py", "right.py")
    assert found == {"fault.py": "unreadable", "slow.py": "unreadable", "right.py": "optimal"}


def test_a_nearly_full_temporary_folder_stops_the_command(cli, monkeypatch):
    write({"a.py": RIGHT})
    monkeypatch.setattr(shutil, "disk_usage", lambda _: shutil._ntuple_diskusage(9, 9, 1000))
    for command in ["check", "--run"], ["run"]:
        status, out, errors = cli(*command, "a.py")
        assert (status != 0, out, errors.count("\n")) == (True, "", 1)
        assert "temporary folder has less than" in errors
