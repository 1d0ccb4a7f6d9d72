import statistics
import subprocess
import time
from typing import NamedTuple


class Result(NamedTuple):
    measure: str
    value: float
    unit: str
    baseline: float | None = None
    against: str = ""
    target: str = ""
    met: bool | None = None

    def __str__(self):
        baseline = ratio = ""
        if self.baseline:
            baseline = f"{self.baseline:,.4g} {self.unit}, {self.against}"
            ratio = f"{self.value / self.baseline:.2f}"
        met = {None: "", True: "yes", False: "**no**"}[self.met]
        cells = self.measure, f"{self.value:,.4g} {self.unit}", baseline, ratio, self.target, met
        return f"| {' | '.join(cells)} |"


def medians(*jobs, rounds=3):
    """The jobs take turns, so that a busy spell slows them alike."""
    timings = [[job() for job in jobs] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*timings, strict=True)]


def shell_seconds(command):
    start = time.perf_counter()
    subprocess.run(command, shell=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start
