"""Python's usual complaints, in a beginner's words."""

import ast
import re
from difflib import get_close_matches

from hanoi_tui.programs.feedback.blame import Blame
from hanoi_tui.programs.feedback.grade import Grade
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.tracing.child.protocol import MISCALL, PROGRAM
from hanoi_tui.programs.tracing.recording import RecordedCall, Recording
from hanoi_tui.puzzle.wording import counted

BLANK = "___"
LADDER = {"move_two": 2, "move_three": 3, "move_four": 4}  # the functions that lead up to hanoi
_BUILT_IN = "move", "len", "isinstance", "range", "print", "True", "False", "None"
_ALIKE = 0.7  # the share of their letters that a misspelt name has in common with the right one


def in_plain_words(grade: Grade) -> Grade:
    """It chooses only the words. A mistake that came before the error keeps the blame."""
    if not grade.report.verdict.accuses or (grade.blame and grade.blame.within):
        return grade
    cause = plainly(grade.source, grade.shown.recording)
    return grade.caused_by(cause) if cause else grade


def plainly(source: Source, recording: Recording) -> Blame | None:
    stop = recording.stop
    end = recording.ticks
    if not stop:
        return None
    functions = source.syntax.functions_by_name
    if stop.error == "NameError" and not stop.line:  # in the call that we made
        line = next((node.lineno for node in functions.values()), 0)
        reason = "the function has to be called" if line else "there is no function"
        return Blame(line, f"{reason} `{stop.name}`.", end)
    if stop.error == "NameError":
        running = recording.calls.running_after(end)
        return Blame(stop.line, _unknown_name(stop.name, running, functions), end)
    if stop.error == "UnboundLocalError" and (name := re.search(r"'(\w+)'", stop.reason)):
        reason = f"each call has its own `{name[1]}`, and in this call it has no value yet."
        if name[1] in recording.variables(PROGRAM, end):
            reason = (
                f"the function assigns to `{name[1]}`, so it is not the `{name[1]}` outside, "
                "and has no value yet."
            )
        return Blame(stop.line, reason, end)
    for node in source.syntax.nodes if stop.kind == MISCALL else ():
        if isinstance(node, ast.Call) and node.lineno == stop.line:
            callee = functions.get(ast.unparse(node.func))
            given = len(node.args) + len(node.keywords)
            if callee and given != len(callee.args.args):
                takes = f"takes {len(callee.args.args)}: `{ast.unparse(callee.args)}`"
                reason = f"this call gives {counted(given, 'value')}, but `{callee.name}` {takes}."
                return Blame(stop.line, reason, end)
    if stop.kind == MISCALL and not stop.line and functions:
        line = next(iter(functions.values())).lineno
        return Blame(line, "the `def` line has to take as many values as the task gives it.", end)
    return None


def _unknown_name(name: str, running: RecordedCall, functions: dict[str, ast.FunctionDef]) -> str:
    function = functions.get(running.name)
    unknown = f"Python knows no name `{name}`."
    if name == BLANK:
        return f"`{BLANK}` is a blank. Type something in its place."
    if not function and len(name) == 1 and name.isupper():
        return f'{unknown} Outside the function, a peg is text: `"{name}"`.'
    if not function:
        return f"`{name}` means nothing here: this line is not indented, so it is in no function."
    for parameter, value in running.values.items():
        if value == name:
            return f"{unknown} In this call, the variable `{parameter}` holds {value!r}."
    if name in LADDER:
        return f"`{name}` is not in this program. `{running.name}` can call itself instead."
    known = list(running.calls.recording.variables(running.entry, running.calls.recording.ticks))
    candidates = {each.lower(): each for each in [*_BUILT_IN, *functions, *known]}
    if len(name) > 1 and (close := get_close_matches(name.lower(), candidates, 1, _ALIKE)):
        return f"{unknown} Is it meant to be `{candidates[close[0]]}`?"
    return f"{unknown} This call has only `{', '.join(known)}`."
