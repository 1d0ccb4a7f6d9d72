"""Python's usual complaints, in a beginner's words."""

import ast
from difflib import get_close_matches

from hanoi_tui.feedback.blame import Blame
from hanoi_tui.puzzle.wording import counted
from hanoi_tui.tracing.child.protocol import MISCALL
from hanoi_tui.tracing.recording import Recording
from hanoi_tui.tracing.source import Source

BLANK = "___"


def plainly(source: Source, recording: Recording) -> Blame | None:
    stop, end = recording.stop, recording.ticks
    if not stop:
        return None
    functions = {node.name: node for node in source.nodes if isinstance(node, ast.FunctionDef)}
    if stop.error == "NameError" and not stop.line:  # in the call that we made
        line = next((node.lineno for node in functions.values()), 0)
        reason = "the function has to be called" if line else "there is no function"
        return Blame(line, f"{reason} `{stop.name}`.", end)
    if stop.error == "NameError":
        running = functions.get(recording.calls.running_after(end).name)
        return Blame(stop.line, _unknown_name(stop.name, running, [*functions, "move"]), end)
    for node in source.nodes if stop.kind == MISCALL else ():
        if isinstance(node, ast.Call) and node.lineno == stop.line:
            callee = functions.get(ast.unparse(node.func))
            given = len(node.args) + len(node.keywords)
            if callee and given != len(callee.args.args):
                takes = f"takes {len(callee.args.args)}: `{ast.unparse(callee.args)}`"
                reason = f"this call gives {counted(given, 'value')}, but `{callee.name}` {takes}."
                return Blame(stop.line, reason, end)
    if stop.kind == MISCALL and not stop.line and functions:
        line = next(iter(functions.values())).lineno
        return Blame(line, "the `def` line has to keep the parameters that it came with.", end)
    return None


def _unknown_name(name: str, running: ast.FunctionDef | None, functions: list[str]) -> str:
    if name == BLANK:
        return f"`{BLANK}` is a blank. Type `source`, `spare` or `target` in its place."
    known = [parameter.arg for parameter in running.args.args] if running else []
    if not running and len(name) == 1 and name.isupper():
        return f'Python knows no name `{name}`. Outside the function, a peg is text: `"{name}"`.'
    if not running:
        return f"`{name}` means nothing here: this line is not indented, so it is in no function."
    candidates = {each.lower(): each for each in [*known, *functions]}
    if len(name) > 1 and (close := get_close_matches(name.lower(), candidates, 1)):
        return f"Python knows no name `{name}`. Is it meant to be `{candidates[close[0]]}`?"
    return f"Python knows no name `{name}`. This call has only `{', '.join(known)}`."
