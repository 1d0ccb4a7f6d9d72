"""What a run does that may show moves: what it prints, hands over, and does to lists."""

from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from hanoi_tui.programs.tracing.child.protocol import LIST, RETURN, TUPLE, YIELD, Value
from hanoi_tui.programs.tracing.heap import HeapObject, is_object
from hanoi_tui.programs.tracing.recording import Recording
from hanoi_tui.programs.tracing.values import in_words

PRELUDE = str(Path(__file__).with_name("make_believe.py"))
_WHOLE = 100_000  # items of one value that are put into words
_LONGEST_FIRST_SIGHT = 64  # items; a longer list that is met full was not built as a log
_MOST_CALLS = 2000  # of one function, whose results are looked at


class Gift(NamedTuple):
    """One item that an outermost call returns or yields, or that is appended to a list."""

    tick: int
    giver: str  # "solve()", or a list's name
    origin: int | HeapObject  # the tick at which that call began, or the list
    value: Value


_GIFTS: "WeakKeyDictionary[Recording, list[Gift]]" = WeakKeyDictionary()


def stand_ins(*recordings: Recording) -> list[str]:
    """The modules that they imported and did not get. The prelude makes no other remarks."""
    return list(dict.fromkeys(module for each in recordings for _, module in each.remarks))


def words_of(recording: Recording, gift: Gift) -> str:
    return in_words(recording.heap, gift.value, gift.tick, _WHOLE) + "\n"


def gifts_in(recording: Recording) -> list[Gift]:
    """In order. A number is never a move, so none is among them."""
    if recording not in _GIFTS:
        gifts = [*_appended(recording), *_returned(recording), *_yielded(recording)]
        gifts = [gift for gift in gifts if type(gift.value) is not int and gift.value is not None]
        _GIFTS[recording] = sorted(gifts, key=lambda gift: gift.tick)
    return _GIFTS[recording]


def _appended(recording: Recording) -> list[Gift]:
    gifts = []
    for each, name in recording.calls.lists.names.items():
        if (length := each.first_length) <= _LONGEST_FIRST_SIGHT:
            gifts += [Gift(each.born, name, each, item) for item in each.items(each.born)]
        for tick, change in zip(each.ticks, each.changes, strict=True):
            if change.length > length and change.stop == length:
                added = change.items[length - change.start :]
                gifts += [Gift(tick, name, each, item) for item in added]
            length = change.length
    return gifts


def _returned(recording: Recording) -> list[Gift]:
    gifts = []
    for name in {function.name for function in recording.functions[1:] if not function.pauses}:
        for call, _ in zip(recording.calls.outermost(name), range(_MOST_CALLS), strict=False):
            if call.end and recording.kinds[call.end] == RETURN:
                items = _items_of(recording, call.result, call.end)
                gifts += [Gift(call.end, f"{name}()", call.start, item) for item in items]
    return gifts


def _items_of(recording: Recording, result: Value, tick: int) -> list[Value]:
    """A tuple of plain values is one move, and not several."""
    thing = recording.heap.get(result)
    if not thing or thing.shape.form not in (LIST, TUPLE):
        return [result]
    items = list(thing.items(tick))
    return [result] if thing.shape.form == TUPLE and not any(map(is_object, items)) else items


def _yielded(recording: Recording) -> list[Gift]:
    gifts = []
    for name in {function.name for function in recording.functions if function.pauses}:
        for call in recording.calls.outermost(name):
            for entry in recording.calls.entries_of(call.entry):
                if (end := recording.end_of(entry)) and recording.kinds[end] == YIELD:
                    tick = _just_before_the_first_yield(recording, entry)
                    gifts.append(
                        Gift(tick, f"{name}()", call.start, recording.calls[entry].left_with)
                    )
    return gifts


def _just_before_the_first_yield(recording: Recording, entry: int) -> int:
    """The generators around the one that made an item only hand it on."""
    while children := recording.children_of(entry):
        end = recording.end_of(children[-1])
        is_the_same = recording.calls[children[-1]].left_with == recording.calls[entry].left_with
        if not end or recording.kinds[end] != YIELD or not is_the_same:
            break
        entry = children[-1]
    tick = recording.calls[entry].left_at
    return next(t for t in range(tick - 1, -1, -1) if recording.lines[t])
