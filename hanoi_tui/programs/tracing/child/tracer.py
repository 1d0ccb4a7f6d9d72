"""Recording calls. Each thread has its own state, and all of them share one log."""

import sys
from _thread import _local
from collections.abc import Callable
from operator import itemgetter
from types import FrameType
from typing import Any

from .callees import only_sets_fields
from .depth import RecursionLimit, TooDeep
from .frames import Frame, FrameStack
from .hooking import HookedCode
from .hooks import ThreadHooks
from .log import Log, leave
from .objects import Objects
from .plans import Plan
from .protocol import (
    CALL,
    END,
    FUNCTION,
    INTERRUPTED,
    LIMIT,
    NO_CALLER,
    NO_SITE,
    PIPED,
    PROGRAM,
    REMARK,
    RESUME,
    STOP,
    Request,
    Site,
    Stop,
)
from .recorder import Recorder

_HOOKS = "called", "handed", "changed", "augmented", "stored", "key"


class Tracer(Recorder):
    def __init__(
        self, request: Request, mode: str, names: dict[str, Any], channel: int, output: int
    ) -> None:
        most_records = int(request.most_records * request.patience)
        super().__init__(
            request, mode, names, Log(channel, output, most_records, self._meet_a_limit)
        )
        self.readings: dict[str, HookedCode] = {}  # by path
        self.plans: dict[int, Plan] = {}  # by the identity of their code
        self.limit = RecursionLimit()
        self.entries = PROGRAM
        self.is_on = True
        self.hooks = Hooks(self)
        self.main: Thread = self.hooks.thread
        self.main.base_entry = PROGRAM
        self._functions = 0

    def trace_a_new_thread(self, python: FrameType, event: str, argument: object) -> Any:
        on_call = self.hooks.thread.on_call
        sys.settrace(on_call)
        return on_call(python, event, argument)

    def plan_for(self, python: FrameType) -> Plan | None:
        if not (reading := self.readings.get(python.f_code.co_filename)):
            return None
        with self.log.lock:
            plan = Plan(python, reading)
            if plan.is_function and not plan.is_ignored:
                self._functions += 1
                plan.number = self._functions
                self.log.records.append((FUNCTION, 0, 0, *plan.function))
            self.plans[id(plan.code)] = plan
        return plan

    def watch_reads(self) -> None:
        if self.is_on:
            Hooks.__getitem__ = lambda hooks, item: hooks.read(item)

    def forget_the_past(self) -> None:
        """What has been printed, asked and noted by the hooks is no part of the recording."""
        self.log.forget_the_output()
        self.log.records[:] = [record for record in self.log.records if record[0] == REMARK]
        self.objects.followed.clear()
        self.main.outcomes.clear()
        self.main.running = Frame(self.main)

    def let_go(self) -> None:
        """Let go of all the program's objects, so that Python can finalise them as it ends."""
        self.objects = Objects(self.log, self.offsets, self.watch_reads)
        self.globals = {}

    def note(self, kind: int, *facts: object) -> None:
        """Add a record from outside the tracing, after all that the running line has done."""
        frame = self.hooks.thread.running
        frame.catch_up()
        self.log.note_output(frame.entry, frame.line)
        self.log.records.append((kind, frame.entry, frame.line, *facts))

    def finish(self, stop: Stop | None = None) -> None:
        """End the recording. Any thread may, and only the first does."""
        with self.log.lock:
            if self.is_on:
                self.is_on = False
                frame = self.hooks.thread.running
                self.log.note_output(frame.entry, frame.line)
                self.log.records += [(STOP, 0, 0, *stop)] if stop else []
                self.log.records.append((END, 0, 0))
                self.log.send()
        self.switch_off()

    def switch_off(self) -> None:
        self.is_on = False
        self.log.is_open = False
        self.readings.clear()
        self.plans.clear()
        sys.settrace(None)
        self.hooks.switch_off()

    def cut_off(self, kind: str, reason: str) -> None:
        """Leave at once, where no `except` can prevent it; but in a pipe the program runs on."""
        line = self.hooks.thread.running.line or self.main.running.line
        self.finish(Stop(kind, reason, line))
        if self._mode != PIPED:
            leave(0)

    def _meet_a_limit(self, limit: str) -> None:
        if self.is_on:
            self.cut_off(LIMIT, f"It was still running at our limit of {limit}.")

    def break_down(self, error: Exception) -> None:
        if isinstance(error, MemoryError):
            self.cut_off(LIMIT, "There was no memory left to record it with.")
        else:
            fault = f"{type(error).__name__}: {error}"
            self.cut_off(INTERRUPTED, f"hanoi-tui failed while recording it ({fault}).")


class Thread(FrameStack):
    tracer: Tracer

    def __init__(self, tracer: Tracer) -> None:
        super().__init__(tracer)
        self.base_entry = NO_CALLER
        self.wrappers = 0  # our own frames among the program's

    def on_call(self, python: FrameType, event: str, argument: object) -> Any:
        tracer = self.tracer
        if python.f_code.co_filename not in tracer.readings:
            return None
        limit = tracer.limit
        paused = python.f_trace
        if self.running.depth >= limit.near and not paused and limit.is_passed(self.wrappers):
            python.f_trace = TooDeep(self.on_call)
            raise RecursionError("maximum recursion depth exceeded")
        try:
            plan = tracer.plans.get(id(python.f_code)) or tracer.plan_for(python)
            return self._enter(python, plan, paused) if plan and not plan.is_ignored else None
        except Exception as error:
            tracer.break_down(error)
            return None

    def _enter(self, python: FrameType, plan: Plan, paused: Any) -> Any:
        caller = self.running
        if (back := python.f_back) is not caller.python and back and plan.is_function:
            self._suspect_the_caller(python, back)
        if caller.watch.anything or caller.touched or self.outcomes or self.is_wary:
            caller.catch_up()
        frame: Frame = paused.__self__ if paused else Frame(self)
        frame.thread = self
        frame.plan = plan
        frame.python = python
        frame.caller = caller
        frame.depth = caller.depth + 1
        self.running = frame
        if plan.lends:
            self.lenders.append(frame)
        if not plan.is_function:
            frame.entry = caller.entry
        elif paused:
            frame.entry = self.begin(RESUME, caller, frame.call)
            frame.look_at_variables(plan.code.co_freevars + plan.shared)
        else:
            variables = python.f_locals
            value_of = self.tracer.objects.value_of
            values = tuple([value_of(variables[name]) for name in plan.parameters])
            site = self.site_of(python.f_back, plan.name)
            frame.entry = frame.call = self.begin(CALL, caller, plan.number, site, values)
            frame.line = plan.line
            frame.values = dict(zip(plan.parameters, values))  # noqa: B905  (it is slower)
            plan.calls += 1
            if plan.code.co_freevars:
                frame.compare(variables, plan.code.co_freevars, frame.values, frame.call)
        return frame.trace

    def _suspect_the_caller(self, python: FrameType, back: FrameType) -> None:
        """Untraced code that calls the program may have changed the arguments, and may yet."""
        code = back.f_code
        is_ours = back.f_globals.get("__package__") == __package__
        if not (is_ours or code.co_filename in self.tracer.readings or only_sets_fields(code)):
            given = list(python.f_locals.values())
            if code.co_name == "<module>":  # as in a doctest, which has the global variables too
                given += [v for name, v in python.f_globals.items() if name != "__builtins__"]
            self.running.hand_over(None, given)

    def begin(self, kind: int, caller: Frame, *facts: object) -> int:
        """Record the start of an entry, and give its number."""
        tracer = self.tracer
        with tracer.log.lock:
            tracer.entries = entry = tracer.entries + 1
            parent = caller.entry or self.base_entry
            self.records.append((kind, entry, caller.line, parent, *facts))
        return entry

    def site_of(self, caller: FrameType | None, name: str) -> Site:
        while caller and not (plan := self.tracer.plans.get(id(caller.f_code))):
            if caller.f_globals.get("__package__") != __package__:
                return NO_SITE
            caller = caller.f_back
        return plan.site_of(caller, name) if caller and plan else NO_SITE


class Hooks(_local):
    """What the rewritten program calls. Python runs __init__ anew for each thread that uses it."""

    # Reads are many, so their hook runs no Python until the program has an object that needs it.
    __getitem__: Any = staticmethod(itemgetter(0))

    def __init__(self, tracer: Tracer) -> None:
        self.thread = thread = Thread(tracer)
        self.tested: Callable[[int], None] = thread.outcomes.append
        hooks = ThreadHooks(thread)
        for name in _HOOKS:
            setattr(self, name, getattr(hooks, name))
        self.read: Callable[[Any], object] = hooks.read
        if not tracer.is_on:
            self.switch_off()

    def switch_off(self) -> None:
        for name in _HOOKS:
            setattr(self, name, lambda thing, *facts: thing)
        self.read = itemgetter(0)
        self.tested = lambda line: None
