import pytest

from hanoi_tui.marking.programs.verdict_rules import grade
from hanoi_tui.programs.feedback.report import Task
from hanoi_tui.programs.source import Source


@pytest.fixture
def impatient(runner):
    """With a twentieth of the limits, so that runaways cost little."""

    class Impatient:
        def run(self, request):
            return runner.run(request._replace(patience=0.05))

    return Impatient()


@pytest.fixture
def graded(runner, tmp_path):
    """Grades a program's text."""

    def run(text, call=None, **task):
        return grade(Source(tmp_path / "student.py", text), Task(call=call, **task), runner, True)

    return run
