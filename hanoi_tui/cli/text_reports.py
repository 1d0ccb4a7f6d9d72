"""Reports for people."""

import sys
from collections import Counter
from collections.abc import Iterator
from io import TextIOWrapper

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from hanoi_tui.homework.report import Report, Verdict
from hanoi_tui.puzzle.wording import counted, printable

_COLOURS = {Verdict.OPTIMAL: "green", Verdict.SOLVED: "green", Verdict.UNREADABLE: "yellow"}
_DISKS_FROM = {
    "inferred": "inferred from the moves; --disks N sets it",
    "given": "as given by --disks",
    "answered": "the number that the program was given; --disks N sets it",
    "called": "from the outermost recursive call",
    "shown": "as its pegs hold",
}


def write_text(reports: list[Report], usual: int | None) -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    console = Console(highlight=False, soft_wrap=True)
    for line in _in_full(reports[0]) if len(reports) == 1 else _table(reports, usual):
        console.print(line)


def _text(*parts: str | tuple[str, str]) -> Text:
    """Students' words only ever become Text, so no markup or escape code in them can act."""
    styled = ((part, "") if isinstance(part, str) else part for part in parts)
    return Text.assemble(*((printable(words), style) for words, style in styled))


def _style(report: Report) -> str:
    return f"bold {_COLOURS.get(report.verdict, 'red')}"


def _journey(report: Report) -> str:
    end = "" if report.end is None else f" to {report.names[report.end]}"
    return f"from {report.names[report.start]}{end}" if report.names else ""


def _in_full(report: Report) -> Iterator[Text]:
    size = f" for {counted(report.disks, 'disk')}" if report.disks and report.names else ""
    yield _text(f"{report.file}: ", (f"{report.verdict.value}{size}", _style(report)))
    yield _text(report.message)
    if report.towers and report.verdict in (Verdict.ILLEGAL, Verdict.UNSOLVED):
        yield from map(_text, ["", *_picture(report), ""])
    yield from map(_text, filter(None, [report.slip, *report.notes]))
    if report.names:
        names, end = report.names, report.end
        ending = "did not end on one peg" if end is None else f"ended on {names[end]}"
        first = f", the first {report.first_skipped}" if report.first_skipped else ""
        yield _text(
            "  Disks:   ", (str(report.disks), "bold"), f", {_DISKS_FROM[report.disks_from]}"
        )
        yield _text(f"  Pegs:    {', '.join(names)}; started on {names[report.start]}, {ending}")
        yield _text(f"  Read:    {counted(report.moves, 'move')}")
        yield _text(f"  Skipped: {counted(report.skipped, 'line')}{first}")


def _picture(report: Report) -> list[str]:
    """The app's own board, in plain ASCII."""
    from hanoi_tui.drawing.board import draw_board
    from hanoi_tui.drawing.palette import BLANK, PLAIN, Colours, Depth, Palette
    from hanoi_tui.drawing.rows import plainer
    from hanoi_tui.playback.scene import Scene, refused

    assert report.towers
    scene = Scene(report.towers, report.names)
    if report.fault and report.fault.attempt:
        scene = refused(scene, report.fault.attempt)
    disks = min(report.towers.disks, 16)
    palette = Palette(Colours(BLANK, PLAIN, PLAIN, True), Depth.NONE, ascii_only=True)
    rows = draw_board(scene, min(78, max(45, 6 * disks + 15)), disks + 4, palette)
    lines = (plainer("".join(segment.text for segment in row)).rstrip() for row in rows)
    return list(filter(None, lines))


def _table(reports: list[Report], usual: int | None) -> Iterator[Text]:
    rows = [["File", "Verdict", "Disks", "Moves", "Pegs", "Went", "Skipped"]]
    for report in reports:
        disks = f"{report.disks} {report.disks_from}" if report.disks else ""
        read = [f"{report.moves:,}", " ".join(report.names), _journey(report), str(report.skipped)]
        rows.append(
            [report.file, report.verdict.value, disks, *(read if report.names else [""] * 4)]
        )
    rows = [list(map(printable, row)) for row in rows]
    widths = [max(map(cell_len, column)) + 2 for column in zip(*rows, strict=True)]
    heading, *cells = ([*map(set_cell_size, row[:-1], widths), row[-1]] for row in rows)
    yield _text(("".join(heading), "bold"))
    for report, (file, verdict, *rest) in zip(reports, cells, strict=True):
        yield _text(file, (verdict, _style(report)), "".join(rest).rstrip())
        if report.disks not in (None, usual):
            odd = f"    ! {counted(report.disks or 0, 'disk')}, where {usual} is expected."
            yield _text((odd, "bold yellow"))
        message = "" if report.verdict is Verdict.OPTIMAL else report.message
        yield from (
            _text(f"    {words}") for words in [message, report.slip, *report.notes] if words
        )
    tally = Counter(report.verdict for report in reports)
    counts = ", ".join(f"{tally[verdict]} {verdict.value}" for verdict in Verdict if tally[verdict])
    yield _text((f"{counted(len(reports), 'file')}: {counts}", "bold"))
