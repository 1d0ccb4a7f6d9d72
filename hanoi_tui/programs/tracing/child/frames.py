"""Following one of Python's frames: its lines, what they change, and how it ends."""

from types import BuiltinFunctionType, FrameType, MethodType
from typing import Any

from .log import BATCH
from .object_reading import name_of
from .objects import ATOMS
from .plans import Plan, Watch
from .protocol import (
    AWAIT,
    DELETE,
    FAILED,
    HELD,
    LINE,
    PROGRAM,
    RAISE,
    RENAME_ERROR,
    RETURN,
    SET,
    YIELD,
    Value,
)
from .recorder import Recorder

# What a statement has done to an object, by the hook that saw it.
CHANGED, RESIZED, STORED, READ, HANDED = range(5)

# A statement that loops would pile up its notes. Only its first and its latest can be unfinished.
_UNFINISHED = 8
_NOTHING = Watch()
_UNSET = object()
_ENDS_OF_ITERATION = StopIteration, StopAsyncIteration


class FrameStack:
    """What the frames of one thread share."""

    def __init__(self, tracer: Recorder) -> None:
        self.tracer = tracer
        self.records = tracer.log.records
        self.releases_at_once = tracer.releases_at_once
        self.running: Frame = Frame(self)
        self.outcomes: list[int] = []  # each a line, negative if its test failed
        self.lenders: list[Frame] = []  # open calls whose variables a `nonlocal` can change
        self.last_to_raise = 0, 0, ""  # a frame's identity, its entry and its error


class Frame:
    """A class's body and a module have frames too, but count as part of the call that runs them."""

    __slots__ = (
        *("thread", "plan", "python", "caller", "depth", "entry", "call"),
        *("line", "watch", "values", "touched", "keys", "error", "raising"),
    )  # fmt: skip
    plan: Plan
    caller: "Frame"

    def __init__(self, thread: FrameStack) -> None:
        self.thread = thread
        self.python: FrameType | None = None
        self.entry = self.call = PROGRAM  # the call is its first entry
        self.depth = self.line = 0
        self.watch = _NOTHING
        self.values: dict[str, Value] = {}
        self.touched: list[tuple[int, Any]] = []
        self.keys: list[Any] = []
        self.error = ""
        self.raising = False

    def trace(self, python: FrameType, event: str, argument: Any) -> Any:
        thread = self.thread
        try:
            if self.watch.anything or self.touched or thread.outcomes or thread.releases_at_once:
                self.catch_up()
            if event == "line":
                line = python.f_lineno
                plan = self.plan
                if self.error and plan.instruction_at(python.f_lasti) == "RERAISE":
                    return python.f_trace  # Python gives the end of a `finally` its last line
                self.line = line + plan.offset
                self.raising = False
                thread.records.append((LINE, self.entry, self.line))
                watch = plan.watches.get(line) or thread.tracer.first_visit(plan, line)
                if watch is not self.watch:
                    self.watch = watch
                    if self.touched:
                        self.touched = []
                        self.keys = []
                if len(thread.records) > BATCH:
                    thread.tracer.send()
            elif event == "return":
                self._leave(python, argument)
            elif event == "exception":
                self._note_the_error(argument[0], argument[2])
        except Exception as error:
            thread.tracer.break_down(error)
        return python.f_trace

    def catch_up(self) -> None:
        """Record what its statement has done since it was last heard from."""
        thread = self.thread
        watch = self.watch
        if thread.outcomes:
            for line in thread.outcomes:
                thread.records.append((HELD if line > 0 else FAILED, self.entry, abs(line)))
            thread.outcomes.clear()
        if self.touched:
            self._look_at_objects()
        if watch.own:
            self.look_at_variables(watch.own)
            for lender in thread.lenders if watch.outer else ():
                lender.look_at_variables(lender.plan.shared)
        if watch.everywhere and self.python:
            self.look_at_globals(self.python.f_globals, watch.everywhere)
        if thread.releases_at_once:
            thread.tracer.release_at_once(self.python)
        if watch.prints or thread.releases_at_once:
            thread.tracer.log.note_output(self.entry, self.line)

    def look_at_variables(self, names: tuple[str, ...]) -> None:
        if self.python:
            self.compare(self.python.f_locals, names, self.values, self.call)

    def look_at_globals(self, scope: object, names: tuple[str, ...]) -> None:
        tracer = self.thread.tracer
        if scope is tracer.globals:
            if "*" in names:
                names = tuple(tracer.known_globals | tracer.globals)
                names = tuple(name for name in names if not str(name).startswith("__"))
            self.compare(scope, names, tracer.known_globals, PROGRAM)

    def compare(self, now: Any, names: tuple[str, ...], known: dict[str, Value], call: int) -> None:
        records = self.thread.records
        objects = self.thread.tracer.objects
        for name in names:
            value = now.get(name, _UNSET)
            if value is _UNSET:
                if known.pop(name, _UNSET) is not _UNSET:
                    records.append((DELETE, call, self.line, name))
                continue
            if type(value) is not int and id(type(value)) not in ATOMS:
                if self.watch.augments and (followed := objects.followed.get(id(value))):
                    with self.thread.tracer.log.lock:
                        objects.look(followed, (self.entry, self.line))
                value = objects.value_of(value)
            if known.get(name, _UNSET) is not value:
                known[name] = value
                records.append((SET, call, self.line, name, value))

    def _look_at_objects(self) -> None:
        tracer = self.thread.tracer
        touched = self.touched
        keys = self.keys
        objects = tracer.objects
        place = (self.entry, self.line)
        in_place = self.watch.augments and any(type(key) not in (int, float) for key in keys)
        with tracer.log.lock:
            for how, thing in touched:
                if how == HANDED and type(thing) in (MethodType, BuiltinFunctionType, super):
                    thing = thing.__self__
                if not (followed := objects.followed.get(id(thing))):
                    continue
                if how == READ:
                    if followed.reader.base is dict and dict.__len__(thing) != followed.length:
                        objects.look_at_keys(followed, place, [None])
                elif how == HANDED or in_place or followed.reader.hides_its_work:
                    objects.look_inside(followed, place)
                elif how == RESIZED:
                    objects.look_at_the_end(followed, place, len(touched))
                elif how == STORED:
                    objects.look_at_keys(followed, place, keys)
                else:
                    objects.look(followed, place)
        del touched[_UNFINISHED:-_UNFINISHED]
        del keys[_UNFINISHED:-_UNFINISHED]

    def _note_the_error(self, kind: type, traceback: Any) -> None:
        """A `finally` may have hidden which error left a call. Its caller is told again."""
        self.error = name_of(kind)
        self.raising = not issubclass(kind, _ENDS_OF_ITERATION)
        identity, entry, name = self.thread.last_to_raise
        callee = traceback and traceback.tb_next
        if callee and id(callee.tb_frame) == identity and name != self.error:
            self.thread.records.append((RENAME_ERROR, entry, self.line, self.error))
        self.thread.last_to_raise = 0, 0, ""

    def _leave(self, python: FrameType, result: object) -> None:
        thread = self.thread
        plan = self.plan
        caller = self.caller
        if caller.python and caller.plan.shared:
            caller.look_at_variables(caller.plan.shared)
        if plan.is_function:
            offset = python.f_lasti
            if offset not in plan.returns_at:
                plan.returns_at[offset] = plan.instruction_at(offset).startswith("RETURN")
            if plan.returns_at[offset]:
                value = result if type(result) is int else thread.tracer.objects.value_of(result)
                thread.records.append((RETURN, self.entry, self.line, value))
            else:
                self._leave_without_returning(python, result)
            if plan.lends:
                thread.lenders.pop()
        self.python = None  # a paused generator must be free to go
        thread.running = caller
        del self.caller

    def _leave_without_returning(self, python: FrameType, result: object) -> None:
        thread = self.thread
        plan = self.plan
        place = self.entry, self.line
        instruction = plan.instruction_at(python.f_lasti)
        if self.raising or not plan.pauses or "RAISE" in instruction or "CALL" in instruction:
            thread.records.append((RAISE, *place, self.error))
            thread.last_to_raise = id(python), self.entry, self.error
        elif not plan.awaits:
            thread.records.append((YIELD, *place, thread.tracer.objects.value_of(result)))
        elif name_of(type(result)) == "async_generator_wrapped_value":
            thread.records.append((YIELD, *place, thread.tracer.unwrapped(result)))
        else:
            thread.records.append((AWAIT, *place))
