"""Whatever a library changes, and however it was reached, is recorded as a plain tracer sees it."""

import os

import pytest

from hanoi_tui.programs.source import Source
from tests.programs.tracing.generating import program
from tests.programs.tracing.test_exactness import assert_exact

# It uses up the tracer's spare looks, so that only the hooks can find a change.
BALLAST = "import os\n__ballast = [[[] for _ in range(100)] for _ in range(300)]\nos.fspath('')\n"
CHANGED_LATER = {
    "by a callback that was kept": """\
from contextlib import ExitStack
path = [1]
with ExitStack() as undo:
    path.append(2)
    undo.callback(path.pop)
    done = False
done = True
""",
    "by a lazy iterator": """\
from collections import deque
tokens = deque("ab)c")
for token in iter(tokens.popleft, ")"):
    last = token
last = ""
""",
    "in an object made during the call": """\
from collections import defaultdict
from functools import reduce
from operator import getitem
def trie():
    return defaultdict(trie)
root = trie()
reduce(getitem, "car", root)["$"] = "car"
done = True
""",
    "through its dict of fields": """\
class Counts:
    pass
counts = Counts()
fields = vars(counts)
counts.calls = 1
fields["calls"] += 1
done = True
""",
    "as an object goes": """\
import weakref
class Node:
    pass
gone = []
node = Node()
weakref.finalize(node, gone.append, 1)
node = None
done = True
""",
    "by text that is run": "names = []\nexec('names.append(3)')\ndone = True\n",
}


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 8))))
def test_a_generated_program(seed, runner, tmp_path):
    path = tmp_path / "generated.py"
    path.write_text(BALLAST * (seed % 4 > 0) + program(seed, with_libraries=True))
    assert_exact(path, runner.run(Source.read(path).request), tmp_path)


@pytest.mark.parametrize("how", CHANGED_LATER)
def test_a_change_that_no_line_shows(how, runner, tmp_path):
    path = tmp_path / "later.py"
    path.write_text(CHANGED_LATER[how])
    assert_exact(path, runner.run(Source.read(path).request), tmp_path)


def test_looking_everywhere_finds_no_change_where_there_is_none(runner, tmp_path):
    path = tmp_path / "still.py"
    path.write_text(
        "import array, fractions, os\ndef f():\n    pass\n"
        "kept = [array.array('d', [0.5]), fractions.Fraction(1, 3), {1: {2}}, f]\n"
        "os.fspath('')\nf()\n"
    )
    assert runner.run(Source.read(path).request).heap.change_ticks == []
