"""What a recording costs, and what is shown of one that had to leave something out."""

import marshal
import os
import random
import tracemalloc

import pytest

from hanoi_tui.programs.tracing.child import log
from hanoi_tui.programs.tracing.child.protocol import (
    ASK,
    CALL,
    CHANGE,
    DICT,
    LINE,
    LIST,
    NEW,
    NO_SITE,
    PRINT,
    RETURN,
    SET,
    SET_OF,
    VIEW,
    Shape,
)
from hanoi_tui.programs.tracing.heap import Change, Heap, HeapObject
from hanoi_tui.programs.tracing.recording import Recording
from hanoi_tui.programs.tracing.values import in_words, shown

A_LIST = "list", "list", "[", "]"
LOOPS = {
    "appends": lambda n: [(CHANGE, 0, 1, 0, n, n, (n,), n + 1)],
    "makes lists": lambda n: [
        (NEW, 0, 0, n + 1, A_LIST, [n, n + 1], 2),
        (SET, 0, 1, "x", (n + 1,)),
    ],
    "grows a string": lambda n: [(SET, 0, 1, "s", "x" * n)],
    "prints": lambda n: [(PRINT, 0, 1, 10 * n + 10)],
    "calls": lambda n: [
        (CALL, n + 1, 1, 0, 0, NO_SITE, (n,)),
        (SET, n + 1, 2, "m", n),
        (RETURN, n + 1, 3, n),
    ],
}


@pytest.mark.parametrize("loop", LOOPS)
def test_an_endless_loop_is_cut_off_before_the_app_keeps_more_than_the_limit(loop, monkeypatch):
    limit = 2 << 20
    monkeypatch.setattr(log, "RECORDED_BYTES", limit)
    limits = []
    sender = log.Log(os.open(os.devnull, os.O_WRONLY), -1, 10**9, limits.append)
    batches = [marshal.dumps([(NEW, 0, 0, 0, A_LIST, [], 0)])]
    for start in range(0, 50_000, 50):
        for n in range(start, start + 50):
            sender.records += [(LINE, 0, 1), *LOOPS[loop](n)]
        batches.append(marshal.dumps(sender.records))
        sender.send()  # as the heartbeat does, when a loop is too slow to fill a batch
        if limits:
            break
    sender._channel.close()
    assert limits == ["2 MiB for a recording"]
    tracemalloc.start()
    recording = Recording("")
    for batch in batches:
        recording.take(marshal.loads(batch))
        recording.take_output(b"x" * recording.unread_bytes)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert limit / 4 < kept < limit


@pytest.mark.parametrize("size", [0, 2000])
def test_an_object_has_its_items_of_any_tick_in_any_order(size):
    chance = random.Random(size)
    items = list(range(size))
    thing = HeapObject(Shape(*A_LIST), 0, items[:], size)
    expected = {0: items[:]}
    for tick in range(1, 2000):
        start = chance.randint(0, len(items))
        stop = min(len(items), start + chance.randrange(3))
        items[start:stop] = fresh = [-tick] * chance.randrange(3)
        thing.add(tick, Change(start, stop, fresh, len(items)))
        expected[tick] = items[:]
    for tick in chance.sample(range(2000), 300):
        assert thing.items(tick) == expected[tick]


def test_a_long_list_takes_memory_in_step_with_its_changes():
    size = 20_000
    thing = HeapObject(Shape(*A_LIST), 0, [0] * size, size)
    tracemalloc.start()
    for tick in range(size):
        thing.add(tick, Change(tick, tick + 1, (1,), size))
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 300 * size


@pytest.mark.parametrize(
    "shape",
    [Shape(LIST, "bytearray"), Shape(SET_OF, "set", "{", "}"), Shape(DICT, "Counter", "{", "}")],
)
def test_a_container_without_its_items_is_not_shown_as_empty(shape):
    heap = Heap()
    heap.things[0] = HeapObject(shape, 0, [], 30_000)
    words = f"<{shape.name} of 30,000 items, not recorded>"
    assert shown(heap, (0,), 1) == in_words(heap, (0,), 1) == words


def test_a_view_of_such_a_dict_is_not_shown_as_empty():
    heap = Heap()
    heap.things[0] = HeapObject(Shape(DICT, "dict", "{", "}"), 0, [], 30_000)
    heap.things[1] = HeapObject(Shape(VIEW, "dict_keys"), 0, [(0,)], 0)
    assert shown(heap, (1,), 1) == "dict_keys([…])"


def test_output_and_answers_stay_in_order():
    recording = Recording("")
    recording.take([(PRINT, 0, 1, 1), (ASK, 0, 1, "b", True), (PRINT, 0, 2, 2)])
    recording.take_output(b"ac")
    assert recording.output == "abc"
