"""A recorded value as text. It is made when it is drawn, and none of the program's code runs."""

from collections.abc import Iterable, Iterator

from hanoi_tui.programs.tracing.child.protocol import (
    DEFINITION,
    ENUM,
    FIELDS,
    LIST,
    NAMED_TUPLE,
    SET_OF,
    TEXT,
    TUPLE,
    VIEW,
    Value,
)
from hanoi_tui.programs.tracing.heap import Heap, HeapObject, is_object

USUAL_ROOM = 200  # characters
_LEAST_FOR_AN_ATOM = 20  # so that an ordinary number is never cut
_DEEPEST = 30
_TERSE_DIGITS = 4  # of a float


def shown(heap: Heap, value: Value, tick: int, room: int = USUAL_ROOM) -> str:
    """A value as Python shows it, with "…" for what has no room. An object shows its fields."""
    if type(value) is int and -1000 < value < 1000:
        return str(value)
    return _Writer(heap, tick).text(value, room)


def tersely(heap: Heap, value: Value, tick: int, room: int) -> str:
    """The same with short floats, and with `Point(x=1, y=2)` as `<1, 2>`."""
    return _Writer(heap, tick, is_terse=True).text(value, room)


class _Writer:
    def __init__(self, heap: Heap, tick: int, is_terse: bool = False) -> None:
        self._is_terse = is_terse
        self._heap = heap
        self._tick = tick
        self._open: list[HeapObject] = []  # an object may hold itself

    def text(self, value: Value, room: int) -> str:
        if self._is_terse and type(value) is float:
            return _short_float(value)
        if not is_object(value):
            return _atom(value, max(room, _LEAST_FOR_AN_ATOM))
        if not (thing := self._heap.get(value)):
            return f"<{value[0]} object>" if type(value[0]) is str else "…"
        _, _, opening, closing = thing.shape
        if thing in self._open or len(self._open) > _DEEPEST:
            return f"{opening}{'...' if thing in self._open else '…'}{closing}"
        self._open.append(thing)
        text = self._of_a_thing(thing, room)
        self._open.pop()
        return text

    def _of_a_thing(self, thing: HeapObject, room: int) -> str:
        form, name, opening, closing = thing.shape
        tick = self._tick
        items = thing.items(tick)
        if not items and (length := thing.length(tick)):
            return f"<{name} of {length:,} items, not recorded>"
        if form in (TEXT, DEFINITION):
            return _clipped(items[0], max(room, 2 * _LEAST_FOR_AN_ATOM))
        if form == ENUM:
            return f"<{name}.{items[0]}: {self.text(items[1], room)}>"
        if form == VIEW:
            return self._of_a_view(thing, room)
        if name == "bytearray":
            return f"bytearray({_atom(bytes(items), max(room, _LEAST_FOR_AN_ATOM))})"
        if not items and (form == SET_OF or name in ("Counter", "OrderedDict")):
            return f"{name}()"
        if not items and form == FIELDS:
            return f"<{name} object>"
        if self._is_terse and form in (FIELDS, NAMED_TUPLE):
            return f"<{self._joined(((None, '', item) for item in items[1::2]), room)}>"
        if form == TUPLE and len(items) == 1:
            closing = f",{closing}"
        inside = self._joined(self._parts(thing), room - len(opening + closing))
        if not thing.is_whole(tick) and not inside.endswith("…"):
            inside += ", …"
        return f"{opening}{inside}{closing}"

    def _parts(self, thing: HeapObject) -> Iterator[tuple[Value, str, Value]]:
        """Each item, after its key and the sign that follows that."""
        items = thing.items(self._tick)
        form, name, _, _ = thing.shape
        if form in (LIST, TUPLE, SET_OF):
            return ((None, "", item) for item in items)
        each = iter(items)
        pairs: Iterable[tuple[Value, Value]] = zip(each, each, strict=True)
        if name == "Counter" and all(type(count) is int for count in items[1::2]):
            pairs = sorted(pairs, key=lambda pair: -pair[1])
        sign = "=" if form in (FIELDS, NAMED_TUPLE) else ": "
        return ((key, sign, item) for key, item in pairs)

    def _joined(self, parts: Iterable[tuple[Value, str, Value]], room: int) -> str:
        texts: list[str] = []
        for key, sign, item in parts:
            if room <= 0:
                return ", ".join([*texts, "…"])
            if sign == "=":
                lead = f"{key}="
            elif sign:
                lead = f"{self.text(key, room)}{sign}"
            else:
                lead = ""
            texts.append(lead + self.text(item, room - len(lead)))
            room -= len(texts[-1]) + len(", ")
        return ", ".join(texts)

    def _of_a_view(self, view: HeapObject, room: int) -> str:
        name = view.shape.name
        viewed = self._heap.get(view.items(self._tick)[0])
        texts = []
        for key, item in viewed.pairs(self._tick) if viewed else ():
            if room <= 0:
                texts.append("…")
                break
            pair = self.text(key, room), self.text(item, room)
            by_name = {"dict_keys": pair[0], "dict_values": pair[1]}
            texts.append(by_name.get(name, f"({pair[0]}, {pair[1]})"))
            room -= len(texts[-1]) + len(", ")
        if viewed and not viewed.is_whole(self._tick) and texts[-1:] != ["…"]:
            texts.append("…")
        return f"{name}([{', '.join(texts)}])"


def _atom(value: Value, room: int) -> str:
    if type(value) in (str, bytes):
        return _clipped(repr(value[: room + 1]), room)
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print thousands of digits
        return "<a huge int>"
    return _clipped(text, room) if type(value) is int else text


def _short_float(value: float) -> str:
    """Digits are cut off and never rounded, so that those which are shown are its own."""
    number, e, exponent = repr(value).partition("e")
    zeros = len(number) - len(number.lstrip("-0."))
    end = max(zeros + _TERSE_DIGITS + 1, number.find(".") + 2)
    return f"{number[:end]}…{e}{exponent}" if len(number) > end + 1 else repr(value)


def _clipped(text: str, room: int) -> str:
    """The last character stays, since it is often the closing one."""
    return text if len(text) <= room else f"{text[: room - 2]}…{text[-1]}"


def in_words(heap: Heap, value: Value, tick: int, most: int = 8, depth: int = 3) -> str:
    """A value as it might be printed: words have no quotes, and an object goes by its name."""
    if type(value) is str:
        return value[: 10 * most]
    if not (thing := heap.get(value)):
        return str(value[0]) if is_object(value) else _atom(value, 60)
    form, name, _, _ = thing.shape
    items = thing.items(tick)
    if not items and thing.length(tick):
        return shown(heap, value, tick)
    if form in (ENUM, TEXT):
        return str(items[0])
    if form not in (LIST, TUPLE):
        fields = dict(thing.pairs(tick))
        if not is_object(fields.get("name", ())) and form != NAMED_TUPLE:
            return str(fields["name"])
        if not fields:
            return name
        items = list(fields.values())
    texts = [in_words(heap, item, tick, most, depth - 1) for item in items[:most] if depth]
    inside = ", ".join(texts if len(texts) == len(items) else [*texts, "…"])
    return f"({inside})" if form in (TUPLE, NAMED_TUPLE) else f"[{inside}]"
