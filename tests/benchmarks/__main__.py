"""Run every benchmark, or those whose names contain an argument, and print a table."""

import sys

from tests.benchmarks import app, text

print("| Measure | Result | Baseline | Ratio | Target | Met |\n|---|---|---|---|---|---|")
for benchmark in app.BENCHMARKS + text.BENCHMARKS:
    if not sys.argv[1:] or any(word in benchmark.__name__ for word in sys.argv[1:]):
        for result in benchmark():
            print(result, flush=True)
