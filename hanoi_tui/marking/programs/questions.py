"""Which of a program's questions could spoil a run, since we make up the answers to them."""

import ast

from hanoi_tui.marking.programs.program_outline import Outline
from hanoi_tui.programs.feedback.function_outline import holds
from hanoi_tui.programs.syntax import lines_of, mentioned, name_of
from hanoi_tui.programs.tracing.recording import Recording


def foreign_questions(recording: Recording, outline: Outline, ours: int | None = None) -> list[int]:
    """The ticks of those whose answers may matter. The one at index `ours` takes the size."""
    stop_line = recording.stop.line if recording.stop else 0
    others = [tick for index, tick in enumerate(recording.questions) if index != ours]
    lines = {recording.lines[tick] for tick in others}
    harmless = {line for line in lines if _is_only_echoed(line, outline, stop_line)}
    return [tick for tick in others if recording.lines[tick] not in harmless]


def _is_only_echoed(line: int, outline: Outline, stop_line: int) -> bool:
    """Like a name in a greeting, the answer is at most printed, and not where moves may be."""
    syntax = outline.source.syntax
    match syntax.statements_at(line):
        case [ast.Assign(targets=[ast.Name() as target]) as asking]:
            names = [*syntax.every(ast.Name), *syntax.every(ast.Attribute)]
            uses = {node for node in names if target.id in mentioned(node)} - {target}
        case _:
            return False
    if stop_line in lines_of(asking) or mentioned(asking) & outline.own_names:
        return False
    echoed: set[ast.AST] = set()
    for call in syntax.every(ast.Call):
        only_prints = (
            name_of(call) in ("print", "input") and not mentioned(call) & outline.own_names
        )
        if only_prints and not holds(call, stop_line):
            echoed.update(ast.walk(call))
    recursions = [outline.functions[name].solver.node for name in outline.recursive]
    for repeated in *recursions, *syntax.every(ast.For), *syntax.every(ast.While):
        echoed.difference_update(ast.walk(repeated))
    return uses <= echoed
