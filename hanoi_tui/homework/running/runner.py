"""Running a program in a child process, in a scratch folder, with a bare environment."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from hanoi_tui.homework.running.child import limits

_START = "import sys; sys.path.append(sys.argv[1]); from child.guard import main; main()"


class Run(NamedTuple):
    events: list[list[Any]]  # each a kind, a line, and what the tracer noted
    error: str | None
    line: int = 0
    asked: int = 0  # how many times it asked for input before its work began
    lists: tuple[str, ...] = ()


def run_traced(path: Path, source: str, answer: int, arguments: list[str], call: str | None) -> Run:
    job = {
        "path": str(path),
        "source": source,
        "answer": answer,
        "arguments": arguments,
        "call": call,
    }
    with TemporaryDirectory(prefix="hanoi-", ignore_cleanup_errors=True) as scratch:
        Path(scratch, "job.json").write_text(json.dumps(job), "ascii")
        environment = dict.fromkeys(["HOME", "TMPDIR", "TEMP"], scratch) | {"PATH": os.defpath}
        if sys.platform == "win32":
            environment["SYSTEMROOT"] = os.environ["SYSTEMROOT"]  # Python cannot start without it
        nowhere = subprocess.DEVNULL
        with subprocess.Popen(
            [sys.executable, "-I", "-B", "-X", "utf8", "-c", _START, str(Path(__file__).parent)],
            cwd=scratch,
            env=environment,
            stdin=nowhere,
            stdout=nowhere,
            stderr=nowhere,
        ) as child:
            try:
                child.wait(limits.SECONDS + 4)
            except subprocess.TimeoutExpired:
                pass
            finally:
                child.terminate()
        try:
            return Run(**json.loads(Path(scratch, "trace.json").read_bytes()))
        except (OSError, ValueError, TypeError):
            return Run([], f"It crashed, or was still busy after {limits.SECONDS} seconds.")
