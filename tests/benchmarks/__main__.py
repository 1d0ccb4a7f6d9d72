"""Run every benchmark, or those whose names contain an argument, and print a table."""

import compileall
import os
import sys
import tempfile

import hanoi_tui
from tests.benchmarks import app, recording, text

compileall.compile_dir(hanoi_tui.__path__[0], quiet=1)  # as an installed copy would be
data = tempfile.TemporaryDirectory()
os.environ["XDG_DATA_HOME"] = data.name  # so that nobody's progress is touched
print("| Measure | Result | Baseline | Ratio | Target | Met |\n|---|---|---|---|---|---|")
for benchmark in app.BENCHMARKS + recording.BENCHMARKS + text.BENCHMARKS:
    if not sys.argv[1:] or any(word in benchmark.__name__ for word in sys.argv[1:]):
        for result in benchmark():
            print(result, flush=True)
