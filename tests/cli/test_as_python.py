"""A program's arguments, signals and pipes under `teach`, each beside plain Python."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from hanoi_tui.programs.tracing.child.protocol import OUTPUT
from tests.driving import asynchronous, eventually, launched

TEACH = [sys.executable, "-m", "hanoi_tui", "teach"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
ARGUMENTS = ["3", "--help", "--", "two words", "", "b.py"]
NOTES_ITS_ARGUMENTS = "import sys\nwith open('seen', 'a') as f:\n    print(sys.argv[1:], file=f)\n"
posix = pytest.mark.skipif(sys.platform == "win32", reason="signals and pipes differ there")


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))


@pytest.mark.parametrize("command", ["teach a.py", "export a.py -o a.svg"])
def test_what_follows_two_dashes_is_the_programs(command):
    Path("a.py").write_text(NOTES_ITS_ARGUMENTS)
    subprocess.run([*TEACH[:-1], *command.split(), "--", *ARGUMENTS], check=True)
    assert Path("seen").read_text() == f"{ARGUMENTS}\n"


@asynchronous
async def test_the_arguments_hold_for_the_next_run():
    Path("a.py").write_text(NOTES_ITS_ARGUMENTS)
    async with launched(["teach", "a.py", "--", *ARGUMENTS]) as pilot:
        await pilot.press("ctrl+r")
        await eventually(lambda: Path("seen").read_text() == f"{ARGUMENTS}\n" * 2)


def ending_of(command, act):
    """The output, the last line of errors and a shell's status, if we act after the first line."""
    with subprocess.Popen([*command, "a.py"], **PIPES) as process:
        process.stdout.readline()
        act(process)
        out, err = process.communicate(timeout=30)
    status = process.returncode
    return out, err.splitlines()[-1:], status if status >= 0 else 128 - status


@posix
@pytest.mark.parametrize(
    ("work", "caught", "name"),
    [
        ("time.sleep(1)", "KeyboardInterrupt", "SIGINT"),
        ("x = [1]", "KeyboardInterrupt", "SIGINT"),
        ("x = [1]", "ValueError", "SIGINT"),
        ("time.sleep(1)", "ValueError", "SIGTERM"),
    ],
)
def test_a_signal_is_the_programs(work, caught, name):
    Path("a.py").write_text(
        "import signal, time\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"try:\n    print('ready', flush=True)\n    while True:\n        {work}\n"
        f"except {caught}:\n    print('caught')\n    exit(5)\nfinally:\n    print('finally')"
    )

    def send(process):
        process.send_signal(getattr(signal, name))

    assert ending_of(TEACH, send) == ending_of([sys.executable], send)
    assert os.listdir() == ["a.py"]


@posix
def test_a_closed_pipe_is_the_programs_error():
    Path("a.py").write_text(
        "import os\ntry:\n    while True: print('y' * 99)\nexcept BrokenPipeError:\n    os._exit(9)"
    )

    def close(process):
        process.stdout.close()
        process.stdout = None

    assert ending_of(TEACH, close) == ending_of([sys.executable], close) == (None, [], 9)


@posix
def test_endless_output_is_not_kept_and_a_killed_run_does_not_go_on():
    Path("a.py").write_text("while True: print('y' * 99_999)")
    with subprocess.Popen([*TEACH, "a.py"], **PIPES) as process:
        assert len(process.stdout.read(3 * OUTPUT)) == 3 * OUTPUT
        kept = sum(file.stat().st_size for file in Path().glob("hanoi-*/*"))
        process.kill()
        process.communicate(timeout=30)  # which ends only when the program has
    assert OUTPUT <= kept < 1.1 * OUTPUT


@posix
def test_after_ctrl_c_it_runs_on_untraced():
    Path("a.py").write_text(
        "import signal, sys, time\nsignal.signal(signal.SIGINT, lambda *_: None)\n"
        "print('ready', flush=True)\nwhile sys.gettrace():\n    time.sleep(0.01)\nprint('on')"
    )
    assert ending_of(TEACH, lambda process: process.send_signal(signal.SIGINT)) == (b"on\n", [], 0)
