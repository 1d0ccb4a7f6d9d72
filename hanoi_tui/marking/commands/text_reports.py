"""Reports for people."""

import os
import sys
from collections import Counter
from collections.abc import Iterator

from hanoi_tui.marking.caution import Caution
from hanoi_tui.marking.commands.batch import Usual
from hanoi_tui.programs.feedback.report import SIZES, Report, Verdict
from hanoi_tui.puzzle.wording import counted, printable

_Line = list[tuple[str, str]]  # words, and their style
_COLOURS = {Verdict.OPTIMAL: "green", Verdict.SOLVED: "green", Verdict.UNREADABLE: "yellow"}
_DISKS_FROM = {
    "inferred": "inferred from the moves; --disks N sets it",
    "given": "as given by --disks",
    "shown": "counted on its pegs",
}
_COLUMN_GAP = 2

# The picture of the pegs grows with the disks, but must fit an ordinary terminal.
_MOST_DISKS_DRAWN = 16
_NARROWEST_PICTURE = 45
_WIDEST_PICTURE = 78
_COLUMNS_PER_DISK = 6  # each disk widens three pegs on both sides
_MARGIN_COLUMNS = 15
_MARGIN_ROWS = 4


def write_text(reports: list[Report], usual: Usual) -> None:
    lines = _in_full(reports[0]) if len(reports) == 1 else _table(reports, usual)
    if not sys.stdout.isatty() and "FORCE_COLOR" not in os.environ:
        for line in lines:
            print("".join(words for words, _ in line))
        return
    from rich.console import Console  # slow to load, and needed only for colour
    from rich.text import Text

    console = Console(highlight=False, soft_wrap=True)
    for line in lines:
        console.print(Text.assemble(*line))


def write_verdict(report: Report) -> int:
    """Write one report, and give its exit status."""
    write_text([report], Usual(report.disks, report.goal))
    return 0 if report.passed else 1


def _text(*parts: str | tuple[str, str]) -> _Line:
    """Students' words are never read as markup, and no escape code in them can act."""
    styled = ((part, "") if isinstance(part, str) else part for part in parts)
    return [(printable(words), style) for words, style in styled]


def _remark(words: str, indent: str = "") -> _Line:
    if isinstance(words, Caution):
        return _text((f"{indent}! {words}", "bold yellow"))
    return _text(indent + words)


def _style(report: Report) -> str:
    return f"bold {_COLOURS.get(report.verdict, 'red')}"


def _explanation(report: Report) -> list[str]:
    """A blamed line says more than a slip that the moves resemble."""
    code = f"    {report.source_line} | {report.quote}" if report.quote else report.slip
    return [line for line in (report.message, code, *_notes(report)) if line]


def _notes(report: Report) -> list[str]:
    """A program that made no moves may have no solver to speak of."""
    if report.recursive is False and report.moves:
        return [*report.notes, "Its solver is not recursive."]
    return report.notes


def _in_full(report: Report) -> Iterator[_Line]:
    passed_every_size = report.sizes and report.passed
    sized = report.disks and report.names and not passed_every_size
    size = f" for {counted(report.disks or 0, 'disk')}" if sized else ""
    yield _text(f"{report.file}: ", (f"{report.verdict.value}{size}", _style(report)))
    yield from map(_remark, _explanation(report))
    if report.towers and report.verdict in (Verdict.ILLEGAL, Verdict.UNSOLVED):
        yield from map(_text, ["", *_picture(report), ""])
    if report.sizes:
        sizes = ", ".join(f"{disks} {verdict.value}" for disks, verdict in report.sizes.items())
        yield _text(f"  Disks:   {sizes}")
    elif report.names and report.recursive is None:
        names = report.names
        end = report.end
        ending = "did not end on one peg" if end is None else f"ended on {names[end]}"
        first = f", the first {report.first_skipped}" if report.first_skipped else ""
        yield _text(
            "  Disks:   ", (str(report.disks), "bold"), f", {_DISKS_FROM[report.disks_from]}"
        )
        yield _text(f"  Pegs:    {', '.join(names)}; started on {names[report.start]}, {ending}")
        yield _text(f"  Read:    {counted(report.moves, 'move')}")
        yield _text(f"  Skipped: {counted(report.skipped, 'output line')}{first}")


def _picture(report: Report) -> list[str]:
    """Draw the app's own board, in plain ASCII."""
    from hanoi_tui.drawing.palette import BLANK, PLAIN, Colours, Depth, Palette
    from hanoi_tui.drawing.text_rows import plainer
    from hanoi_tui.drawing.towers import draw_towers
    from hanoi_tui.playback.snapshot import Scene

    assert report.towers
    scene = Scene(report.towers, report.names)
    if report.fault and report.fault.attempt:
        scene = scene.refusing_move(report.fault.attempt)
    disks = min(report.towers.disks, _MOST_DISKS_DRAWN)
    palette = Palette(Colours(BLANK, PLAIN, PLAIN, True), Depth.NONE, ascii_only=True)
    width = _COLUMNS_PER_DISK * disks + _MARGIN_COLUMNS
    width = min(_WIDEST_PICTURE, max(_NARROWEST_PICTURE, width))
    rows = draw_towers(scene, width, disks + _MARGIN_ROWS, palette)
    lines = (plainer("".join(segment.text for segment in row)).rstrip() for row in rows)
    return [line for line in lines if line]


def _row(report: Report) -> list[str]:
    if report.sizes and report.passed:
        usual_sizes = [size for size in report.sizes if size in SIZES]
        others = [str(size) for size in report.sizes if size not in SIZES]
        disks = ", ".join([f"{usual_sizes[0]}-{usual_sizes[-1]}", *others])
        moves = ""
    else:
        disks = str(report.disks or "")
        moves = f"{report.moves:,}" if report.names else ""
    return [printable(report.file), report.verdict.value, disks, moves]


def _remarks(report: Report, usual: Usual) -> Iterator[str]:
    """Yield what goes under a report's row in the table."""
    if usual.disks_differ(report):
        yield Caution(f"{counted(report.disks or 0, 'disk')}, where {usual.disks} is expected.")
    if usual.goal is not None and usual.goal_differs(report):
        own_goal = report.names[report.goal]
        yield Caution(f"It ends on {own_goal}, where the others end on {report.names[usual.goal]}.")
    yield from _notes(report) if report.verdict is Verdict.OPTIMAL else _explanation(report)


def _table(reports: list[Report], usual: Usual) -> Iterator[_Line]:
    from rich.cells import cell_len, set_cell_size

    rows = [["File", "Verdict", "Disks", "Moves"], *map(_row, reports)]
    widths = [max(map(cell_len, column)) + _COLUMN_GAP for column in zip(*rows, strict=True)]
    heading, *cells = ([*map(set_cell_size, row[:-1], widths), row[-1]] for row in rows)
    yield _text(("".join(heading), "bold"))
    for report, (file, verdict, *rest) in zip(reports, cells, strict=True):
        yield _text(file, (verdict, _style(report)), "".join(rest).rstrip())
        for words in _remarks(report, usual):
            yield _remark(words, "    ")
    tally = Counter(report.verdict for report in reports)
    counts = ", ".join(f"{tally[verdict]} {verdict.value}" for verdict in Verdict if tally[verdict])
    yield _text((f"{counted(len(reports), 'file')}: {counts}", "bold"))
