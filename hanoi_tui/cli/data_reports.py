"""Reports for programs and for spreadsheets."""

import csv
import json
import re
import sys
from collections.abc import Iterator
from io import TextIOWrapper
from typing import Any

from hanoi_tui.homework.report import Report
from hanoi_tui.puzzle.wording import printable


def _records(reports: list[Report], usual: int | None) -> Iterator[dict[str, Any]]:
    for report in reports:
        fault, names, end = report.fault, report.names, report.end
        yield {
            "file": report.file,
            "verdict": report.verdict.value,
            "disks": report.disks,
            "moves": report.moves,
            "fault": fault and {"move": fault.move, "line": fault.line, "reason": fault.reason},
            "message": " ".join([report.message, *report.notes]),
            "slip": report.slip or None,
            "extra_moves": report.moves - 2 ** (report.disks or 0) + 1 if report.passed else None,
            "disks_from": report.disks_from or None,
            "disks_differ": report.disks not in (None, usual),
            "pegs": list(names),
            "start": names[report.start] if names else None,
            "end": None if end is None else names[end],
            "position": report.towers and str(report.towers),
            "skipped_lines": report.skipped,
        }


def write_json(reports: list[Report], usual: int | None) -> None:
    for record in _records(reports, usual):
        print(json.dumps(record))


def write_csv(reports: list[Report], usual: int | None) -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    writer = csv.writer(sys.stdout)
    for index, record in enumerate(_records(reports, usual)):
        fault = record.pop("fault") or {}
        record |= {f"fault_{key}": fault.get(key) for key in ("move", "line", "reason")}
        record["pegs"] = " ".join(record["pegs"])
        if index == 0:
            writer.writerow(record)
        writer.writerow(map(_cell, record.values()))


def _cell(value: object) -> str:
    """A quote keeps a cell from being a formula. Some locales also begin a cell at a semicolon."""
    text = "" if value is None else printable(str(value))
    return re.sub(r'(^|;)(?=[ "]*[=+\-@])', r"\1'", text)
