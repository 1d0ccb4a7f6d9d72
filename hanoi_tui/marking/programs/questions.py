"""Which of a program's questions could spoil a run, since we make up the answers to them."""

import ast

from hanoi_tui.marking.programs.program_outline import Outline
from hanoi_tui.programs.syntax import lines_of, mentioned, name_of, within
from hanoi_tui.programs.tracing.recording import Recording


def foreign_questions(recording: Recording, outline: Outline, ours: int | None = None) -> list[int]:
    """The ticks of those whose answers may matter. The one at index `ours` takes the size."""
    stop_line = recording.stop.line if recording.stop else 0
    lines = {recording.lines[tick] for tick in recording.questions}
    harmless = {line for line in lines if _is_only_echoed(line, outline, stop_line)}
    return [
        tick
        for index, tick in enumerate(recording.questions)
        if index != ours and recording.lines[tick] not in harmless
    ]


def _is_only_echoed(line: int, outline: Outline, stop_line: int) -> bool:
    """Like a name in a greeting, the answer is at most printed, and not where moves may be."""
    syntax = outline.source.syntax
    match syntax.statements_at(line):
        case [ast.Assign(targets=[ast.Name(id=name)]) as asking]:
            uses = {
                node
                for node in syntax.every(ast.Name)
                if node.id == name and isinstance(node.ctx, ast.Load)
            }
        case _:
            return False
    recursions = [outline.functions[each].solver.node for each in outline.recursive]
    repeated = [*recursions, *syntax.every(ast.For), *syntax.every(ast.While)]
    echoes = [
        call
        for call in syntax.every(ast.Call)
        if name_of(call) in ("print", "input") and not uses.isdisjoint(ast.walk(call))
        if not mentioned(call) & outline.own_names
    ]
    echoed = {node for call in echoes for node in within(call, ast.Name)}
    echoed -= {node for part in repeated for node in within(part, ast.Name)}
    stops_on_it = stop_line in lines_of(asking) or any(
        call.lineno <= stop_line <= (call.end_lineno or 0) for call in echoes
    )
    return uses <= echoed and not stops_on_it and not mentioned(asking) & outline.own_names
