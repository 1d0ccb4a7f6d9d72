"""Following one of Python's frames: its lines, what they change, and how it ends."""

from types import FrameType
from typing import Any

from .callees import ADDS, ANYTHING, AT_AN_END, AUGMENTS, CHANGES, STORES, within_reach
from .log import BATCH, LARGE
from .object_reading import ATOMS, name_of
from .objects import NO_KEY, Followed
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

_MOST_NOTES = 1000  # a comprehension would pile them up
_NOTHING = Watch()
_UNSET = object()
_ENDS_OF_ITERATION = StopIteration, StopAsyncIteration


class FrameStack:
    """What the frames of one thread share."""

    def __init__(self, tracer: Recorder) -> None:
        self.tracer = tracer
        self.records = tracer.log.records
        self.is_wary = tracer.releases_at_once  # whether any line may have changed anything
        self.running: Frame = Frame(self)
        self.outcomes: list[int] = []  # each a line, negative if its test failed
        self.lenders: list[Frame] = []  # open calls whose variables a `nonlocal` can change
        self.last_to_raise = 0, 0, ""  # a frame's identity, its entry and its error


class Frame:
    """A class's body and a module have frames too, but count as part of the call that runs them."""

    __slots__ = (
        *("thread", "plan", "python", "caller", "depth", "entry", "call"),
        *("line", "watch", "values", "touched", "begun", "error", "raising"),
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
        # Each note is a site, an effect, an object and a key; for ANYTHING, a list of objects.
        self.touched: list[tuple[object, int, Any, Any]] = []
        self.begun: dict[int, Any] = {}  # by site, what one hook leaves for the next
        self.error = ""
        self.raising = False

    def trace(self, python: FrameType, event: str, argument: Any) -> Any:
        thread = self.thread
        try:
            if self.watch.anything or self.touched or thread.outcomes or thread.is_wary:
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
                    if self.touched or self.begun:
                        self.touched = []
                        self.begun = {}
                if len(thread.records) > BATCH:
                    thread.tracer.send()
            elif event == "return":
                self._leave(python, argument)
            elif event == "exception":
                self._note_the_error(argument[0], argument[2])
        except Exception as error:
            thread.tracer.break_down(error)
        return python.f_trace

    def touch(self, site: int, effect: int, thing: object, key: object = NO_KEY) -> None:
        """Note that its statement is about to have an effect on an object."""
        if followed := self.thread.tracer.objects.followed.get(id(thing)):
            if len(self.touched) > _MOST_NOTES:
                self._look_at_objects()
            self.touched.append((site, effect, followed, key))

    def finish_with(self, thing: object) -> None:
        """Record what has happened at an object's ends, before anything else can hide it."""
        followed = self.thread.tracer.objects.followed.get(id(thing))
        others = [
            note for note in self.touched if note[2] is not followed or note[1] not in AT_AN_END
        ]
        if len(others) < len(self.touched):
            self._look_at_objects()
            self.touched = others

    def hand_over(self, site: object, thing: object) -> None:
        """Note that untraced code gets an object. It may print, too."""
        if len(self.touched) > _MOST_NOTES:
            self._look_at_objects()
        tracer = self.thread.tracer
        if site and thing is not None:  # a library may keep it, and change it later
            self.thread.is_wary = True
        reached = map(tracer.objects.followed.get, within_reach(thing, but=tracer))
        self.touched.append((site, ANYTHING, list(filter(None, reached)), NO_KEY))

    def catch_up(self) -> None:
        """Record what its statement has done since it was last heard from."""
        thread = self.thread
        watch = self.watch
        if thread.outcomes:
            for line in thread.outcomes:
                thread.records.append((HELD if line > 0 else FAILED, self.entry, abs(line)))
            thread.outcomes.clear()
        may_have_printed = self._look_at_objects() if self.touched else False
        if watch.own:
            self.look_at_variables(watch.own)
            for lender in thread.lenders if watch.outer else ():
                lender.look_at_variables(lender.plan.shared)
        if watch.everywhere and self.python:
            self.look_at_globals(self.python.f_globals, watch.everywhere)
        if thread.is_wary:
            thread.is_wary = thread.tracer.look_everywhere(self.python, (self.entry, self.line))
        if may_have_printed or watch.prints or thread.is_wary:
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
                if self.watch.augments:
                    with self.thread.tracer.log.lock:
                        objects.look_at_augmented(value, (self.entry, self.line))
                value = objects.value_of(value)
            if known.get(name, _UNSET) is not value:
                known[name] = value
                records.append((SET, call, self.line, name, value))
                if value.__sizeof__() > LARGE:
                    self.thread.tracer.log.weigh_a_large(value)

    def _look_at_objects(self) -> bool:
        """Record the changes that its notes warn of, and say whether untraced code has run."""
        tracer = self.thread.tracer
        objects = tracer.objects
        place = self.entry, self.line
        if len(self.touched) == 1 and not self.watch.augments:  # by far the commonest case
            [(_, effect, thing, key)] = self.touched
            if effect > CHANGES:
                with tracer.log.lock:
                    objects.look_after(thing, place, effect, [key])
                return False
        untraced = False
        effects: dict[Followed, int] = {}
        keys: dict[Followed, list[Any]] = {}
        augmented = []
        for _, effect, thing, key in self.touched:
            if effect == ANYTHING:
                untraced = True
                effects.update(dict.fromkeys(thing, CHANGES))
                continue
            earlier = effects.setdefault(thing, effect)
            if earlier != effect:  # storing covers adding, and any other two may hide each other
                effects[thing] = STORES if {earlier, effect} == {ADDS, STORES} else CHANGES
            keys.setdefault(thing, []).append(key)
            if effect == AUGMENTS or (effect == STORES and self.watch.augments):
                augmented.append((thing, key))
        with tracer.log.lock:
            for thing, effect in effects.items():
                if effect == CHANGES:
                    objects.look(thing, place)
                else:
                    objects.look_after(thing, place, effect, keys[thing])
            for thing, key in augmented:
                objects.look_at_a_part(thing, place, key)
        if len(self.touched) > 1:  # only the latest from each site can be unfinished
            self.touched = list({note[0]: note for note in self.touched}.values())
        return untraced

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
                if value.__sizeof__() > LARGE:
                    thread.tracer.log.weigh_a_large(value)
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
