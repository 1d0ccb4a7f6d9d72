"""The make-believe world in which programs are marked: there is nobody to ask, and no window.

This file is the prelude of each run. It is loaded in the child, beside the tracer.
"""

import ast
import builtins
import os
import sys
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING or __package__ == "hanoi_tui.marking.programs":
    from hanoi_tui.programs.tracing.child.protocol import ASK, REMARK, SETTING, Request
    from hanoi_tui.programs.tracing.child.tracer import Tracer
else:
    from .protocol import ASK, REMARK, SETTING, Request
    from .tracer import Tracer

STAND_IN = "stand-in"  # the subject of a remark, whose text is a module's name
_MOST_QUESTIONS = 200
_INTERACTIVE = "tkinter", "turtle", "pygame", "matplotlib", "curses", "msvcrt", "winsound"


class StandIn:
    """In place of a missing module, and of all that is in it. It hands back what it is given."""

    __all__ = ()
    _words = ""

    def __getattr__(self, name: str) -> "StandIn":
        return self

    def __call__(self, *given: object, **options: object) -> object:
        first = given[0] if given else ""
        result = StandIn()
        result._words = first if type(first) is str else ""
        return first if callable(first) or type(first) in (list, range) else result

    def __add__(self, other: object) -> object:
        return self._words + other if type(other) is str else other

    def __radd__(self, other: object) -> object:
        return other + self._words if type(other) is str else other

    def __repr__(self) -> str:
        return self._words

    def __getitem__(self, key: object) -> "StandIn":
        return self

    def __iter__(self) -> Iterator[object]:
        return iter(())

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (StandIn,)


def prepare(request: Request, tracer: Tracer) -> None:
    vars(builtins).update(input=_Answers(request, tracer).input, __import__=_importer(tracer))
    vars(os)["system"] = lambda command: 0  # programs use it to clear the screen, or to pause
    if request.path.lower().endswith(".ipynb"):
        vars(builtins)["get_ipython"] = StandIn()


class _Answers:
    """The answers that it was given, and then empty lines."""

    def __init__(self, request: Request, tracer: Tracer) -> None:
        self._answers = list(request.answers)
        self._questions = 0
        self._tracer = tracer

    def input(self, prompt: object = "") -> str:
        caller = sys._getframe(1)
        reading = self._tracer.readings.get(caller.f_code.co_filename)
        is_used = not reading or caller.f_lineno not in _pauses_in(reading.tree)
        self._questions += is_used
        if self._questions > _MOST_QUESTIONS:
            self._tracer.cut_off(SETTING, "It keeps asking for input.")
        answer = self._answers.pop(0) if self._answers and is_used else ""
        self._tracer.note(ASK, f"{prompt if type(prompt) is str else ''}{answer}", is_used)
        os.write(1, b"\n")
        return answer


@cache
def _pauses_in(tree: ast.Module) -> set[int]:
    """The lines that ask for input and throw it away. The tracer has put a hook around `input`."""
    return {
        node.lineno
        for node in ast.walk(tree)
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
        if any(getattr(part, "id", "") == "input" for part in ast.walk(node.value.func))
    }


def _importer(tracer: Tracer) -> Any:
    real_import = builtins.__import__

    def importing(name: str, *arguments: Any, **options: Any) -> object:
        if sys._getframe(1).f_code.co_filename not in tracer.offsets:
            return real_import(name, *arguments, **options)
        missing = name.partition(".")[0]
        try:
            if missing not in _INTERACTIVE:
                return real_import(name, *arguments, **options)
        except ModuleNotFoundError as error:
            missing = error.name or name
        tracer.log.records.append((REMARK, 0, 0, STAND_IN, missing))
        return StandIn()

    return importing
