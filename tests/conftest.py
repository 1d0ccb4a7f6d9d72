import compileall
import gc
import os
import re
import sys
from contextlib import closing
from pathlib import Path
from py_compile import PycInvalidationMode
from tempfile import mkdtemp

import pytest
from hypothesis import HealthCheck, settings

import hanoi_tui
from hanoi_tui.cli import main
from hanoi_tui.programs.feedback.judge_program import judge
from hanoi_tui.programs.feedback.report import Task
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.runner import Runner
from hanoi_tui.ui.editing.background_runner import BackgroundRunner

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=30,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def ordinary_terminal(monkeypatch, tmp_path_factory):
    data = Path(mkdtemp(prefix="data", dir=tmp_path_factory.getbasetemp()))
    monkeypatch.setenv("XDG_DATA_HOME", str(data))
    monkeypatch.setattr("hanoi_tui.course.progress.user_data_path", lambda name, **_: data / name)
    monkeypatch.setattr("hanoi_tui.programs.recovery.user_data_path", lambda name, **_: data / name)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path_factory.getbasetemp()))
    for name in "NO_COLOR", "STY", "TMUX":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("TERM", "xterm-256color")


@pytest.fixture(autouse=True)
def no_spare_processes(monkeypatch):
    """The app starts processes ahead of need, and most tests would never use them."""
    monkeypatch.setattr(BackgroundRunner, "warm_up", lambda self, at_home: None)


@pytest.fixture
def cli(capfd):
    """Runs a command line, and gives its exit status, output and errors."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capfd.readouterr()

    return run


@pytest.fixture(scope="session")
def runner():
    with closing(Runner()) as warm:
        yield warm


@pytest.fixture
def fresh_runner():
    with closing(Runner()) as fresh:
        yield fresh


@pytest.fixture
def taught_grade(runner, tmp_path):
    return lambda text: judge(Source(tmp_path / "a.py", text), Task(), runner).as_it_ran()


def pytest_configure(config):
    """Compile our code once, as an installer would, and not in every process that a test starts."""
    sys.dont_write_bytecode = False  # so that pytest keeps the test files that it has rewritten
    if not hasattr(config, "workerinput") and not config.option.collectonly:
        compileall.compile_dir(
            Path(hanoi_tui.__file__).parent,
            rx=re.compile(r"hanoi_tui[/\\]examples"),
            quiet=2,
            invalidation_mode=PycInvalidationMode.CHECKED_HASH,  # so that no edit goes unnoticed
        )


def pytest_xdist_auto_num_workers():
    """Many tests wait for a terminal or a time limit, so two more workers keep the cores busy."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return (cores or 1) + 2


def pytest_collection_finish():
    """The collected tests live to the end, so the garbage collector can do much less."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_addoption(parser):
    parser.addoption("--renew", action="store_true", help="write the golden screens anew")
