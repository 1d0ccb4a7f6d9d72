import json
import subprocess
import sys

import pytest

from hanoi_tui import __version__
from tests import plain

HANOI = [sys.executable, "-m", "hanoi_tui"]


@pytest.mark.parametrize("disks", [1, 2, 4, 14, 16])
def test_moves_are_the_plain_recursion(cli, disks):
    assert cli("moves", disks) == (0, "".join(f"{move}\n" for move in plain.arrows(disks)), "")


@pytest.mark.parametrize(("skip", "count"), [(0, 0), (5, 1), (16_380, 40_000), (65_535, 9)])
def test_skip_and_count(cli, skip, count):
    _, out, _ = cli("moves", 16, "--from", "b", "--to", "a", "--skip", skip, "--count", count)
    assert out.split() == plain.arrows(16, "B", "C", "A")[skip : skip + count]


def test_words_and_json(cli):
    middle = "moves", 64, "--skip", f"{2**63 - 1:,}", "--count", 1, "--format"
    assert cli(*middle, "words")[1] == "Move disk 64 from A to C\n"
    assert json.loads(cli(*middle, "json")[1]) == {"disk": 64, "from": "A", "to": "C"}


def test_without_a_terminal_the_app_prints_the_moves(cli):
    assert cli()[1].split() == plain.arrows(5)
    assert cli(3, "--at", 5)[1].split() == plain.arrows(3)[5:]


@pytest.mark.parametrize(
    ("command", "allowed"),
    [
        ("0", "1 to 64"),
        ("65", "1 to 64"),
        ("-3", "1 to 64"),
        ("abc", "1 to 64"),
        ("2.5", "1 to 64"),
        ("moves", "1 to 64"),
        ("--at 32", "0 to 31"),
        ("--speed nan", "0.25 to"),
        ("--speed 0", "0.25 to"),
        ("--speed 1e999999", "0.25 to"),
        ("--from c", "A, B, C"),
        ("--to D", "A, B or C"),
        ("--theme mauve", "light"),
        ("moves 3 --skip 8", "0 to 7"),
        ("moves 3 --format xml", "arrows"),
        ("moves 3 --format trace --skip 1", "arrows, words, json"),
        ("moves 3 --format grouped --count 1", "arrows, words, json"),
        ("teach --panes code,cake", "code, stack, tree"),
        ("teach --lang cobol", "javascript"),
        ("play --start ABD", "A, B and C"),
        ("moves 4 --start CAB", "3 disks, but N is 4"),
        ("--start CAB --shuffle", "not allowed with"),
        ("moves --start CAB --format grouped", "one peg"),
        ("check a.txt --disks 0", "1 to 64"),
        ("check a.txt --from A --to a", "A, B, C"),
        ("check a.txt --json --csv", "not allowed with"),
        ("check a.txt --call f()", "--run"),
        ("check a.py", "--run"),
        ("replay a.py", "--run"),
        ("replay no-such-file", "No such file"),
        ("run no-such-file.py", "No such file"),
        ("run correct --call f(", "Python expression"),
        ("export", "-o"),
        ("export -o a.jpg", ".png, .svg or .pdf"),
        ("export -o a.png --size 10x5", "40x12 to 300x100"),
        ("export -o no-such-folder/a.svg", "cannot write"),
        ("export 12 -o a.gif", "--speed 40 would fit"),
        ("--nonsense", "--help"),
    ],
)
def test_bad_input_gets_one_line_naming_what_is_allowed(cli, command, allowed):
    status, out, err = cli(*command.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert allowed in err


def test_version():
    assert subprocess.check_output([*HANOI, "--version"], text=True) == f"hanoi-tui {__version__}\n"


def test_a_closed_pipe_ends_the_moves_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*HANOI, "moves", "64"], **pipes) as process:
        assert process.stdout.readline() == b"A->B\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait(30)) == (b"", 0)


@pytest.mark.parametrize("command", [["moves", "3"], ["check"]])
def test_light_commands_import_no_textual(command):
    traced = [sys.executable, "-X", "importtime", *HANOI[1:], *command]
    imports = subprocess.run(
        traced, input="A->C", capture_output=True, text=True, check=True
    ).stderr
    assert "hanoi_tui.puzzle" in imports
    assert "textual" not in imports


def test_a_call_that_is_nested_too_deep_is_refused(cli):
    assert cli("teach", "factorial", f"--call={'-' * 9000}1")[0] == 2


@pytest.mark.skipif(sys.platform == "win32", reason="its shell cannot close a stream")
@pytest.mark.parametrize(("command", "status"), [("moves 3 >&-", 0), ("learn --reset <&-", 1)])
def test_a_closed_stream_is_no_crash(command, status):
    done = subprocess.run(["sh", "-c", f'"$@" {command}', "sh", *HANOI], capture_output=True)
    assert (done.returncode, done.stderr) == (status, b"")
