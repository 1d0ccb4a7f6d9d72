"""Reports for programs and for spreadsheets."""

import csv
import json
import re
import sys
from collections.abc import Iterator
from io import StringIO, TextIOWrapper
from pathlib import Path
from typing import Any

from hanoi_tui.marking.commands.batch import Usual
from hanoi_tui.programs.feedback.report import Report
from hanoi_tui.puzzle.notation import BadInput
from hanoi_tui.puzzle.wording import printable
from hanoi_tui.storage import write_whole

# This matches where a cell may begin, if a spreadsheet would take what follows for a formula.
_BEFORE_FORMULA = re.compile(r'(^|;)(?=[ "]*[=+\-@])')


def _records(reports: list[Report], usual: Usual) -> Iterator[dict[str, Any]]:
    for report in reports:
        fault = report.fault
        names = report.names
        end = report.end
        fewest_moves = 2 ** (report.disks or 0) - 1
        quote = report.quote and f"The code is `{report.quote}`."
        yield {
            "file": report.file,
            "verdict": report.verdict.value,
            "disks": report.disks,
            "moves": report.moves,
            "fault": fault and {"move": fault.move, "line": fault.line, "reason": fault.reason},
            "message": " ".join(filter(None, [report.message, quote, *report.notes])),
            "slip": report.slip or None,
            "extra_moves": report.moves - fewest_moves if report.passed else None,
            "disks_from": report.disks_from or None,
            "disks_differ": usual.disks_differ(report),
            "pegs": list(names),
            "start": names[report.start] if names else None,
            "end": None if end is None else names[end],
            "position": report.towers and str(report.towers),
            "skipped_lines": report.skipped,
            "sizes": {str(disks): verdict.value for disks, verdict in report.sizes.items()},
            "recursive": report.recursive,
            "source_line": report.source_line,
            "goal_differs": usual.goal_differs(report),
        }


def write_data(reports: list[Report], usual: Usual, form: str, output: str | None) -> None:
    text = _as_csv(reports, usual) if form == "csv" else _as_json(reports, usual)
    if output is None:
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        sys.stdout.write(text)
        return
    try:
        write_whole(Path(output), [text.encode()])
    except OSError as error:
        raise BadInput(f"cannot write {output}: {error.strerror}") from None


def _as_json(reports: list[Report], usual: Usual) -> str:
    return "".join(f"{json.dumps(record)}\n" for record in _records(reports, usual))


def _as_csv(reports: list[Report], usual: Usual) -> str:
    table = StringIO()
    table.write("\ufeff")  # Excel knows UTF-8 only by this mark
    writer = csv.writer(table)
    for index, record in enumerate(_records(reports, usual)):
        fault = record.pop("fault") or {}
        record |= {f"fault_{key}": fault.get(key) for key in ("move", "line", "reason")}
        record["sizes"] = " ".join(map(":".join, record["sizes"].items()))
        for key in "sizes", "recursive", "source_line", "goal_differs":
            record[key] = record.pop(key)  # last, so that the older columns keep their places
        record["pegs"] = " ".join(record["pegs"])
        if index == 0:
            writer.writerow(record)
        writer.writerow(map(_cell, record.values()))
    return table.getvalue()


def _cell(value: object) -> str:
    """A quote keeps a cell from being a formula. Some locales also begin a cell at a semicolon."""
    text = "" if value is None else printable(str(value))
    return _BEFORE_FORMULA.sub(r"\1'", text)
