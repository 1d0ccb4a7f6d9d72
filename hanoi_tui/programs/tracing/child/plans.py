"""What the tracer works out once about each function, and about each of its statements."""

from opcode import opname
from types import CodeType, FrameType, FunctionType
from typing import NamedTuple

from .hooking import Effects, HookedCode
from .protocol import NO_SITE, Function, Site

# The flags of code objects, as the slowly imported `inspect` names them.
_OPTIMIZED = 0x1
_VARARGS = 0x4
_VARKEYWORDS = 0x8
_GENERATOR = 0x20
_COROUTINE = 0x80
_ASYNC_GENERATOR = 0x200
_INSTRUCTION_BYTES = 2


class Watch(NamedTuple):
    """What to look at after a statement has run."""

    anything: bool = False
    prints: bool = False
    augments: bool = False
    own: tuple[str, ...] = ()  # variables
    outer: tuple[str, ...] = ()  # those of them that belong to a function around this one
    everywhere: tuple[str, ...] = ()  # global variables, or "*" for all


class Plan:
    def __init__(self, frame: FrameType, reading: HookedCode) -> None:
        code = self.code = frame.f_code
        self.offset = reading.offset
        self.line = reading.def_lines.get(code.co_firstlineno, code.co_firstlineno) + self.offset
        self.number = 0  # of its Function
        self.calls = 0
        self.is_function = bool(code.co_flags & _OPTIMIZED)
        self.is_ignored = _is_part_of_a_line(code)
        self.pauses = bool(code.co_flags & (_GENERATOR | _COROUTINE | _ASYNC_GENERATOR))
        self.awaits = bool(code.co_flags & (_COROUTINE | _ASYNC_GENERATOR))
        self.name = _name_of(code, frame.f_globals)
        self.written_parameters = parameters_of(code)
        self.parameters = tuple(name.strip("*=") for name in self.written_parameters)
        self.shared = tuple(reading.nonlocals & {*code.co_cellvars, *code.co_freevars})
        self.lends = self.is_function and bool(reading.nonlocals & {*code.co_cellvars})
        self.watches: dict[int, Watch] = {}  # by line
        self.returns_at: dict[int, bool] = {}  # by offset in the bytecode
        self._reading = reading
        self._by_statement: dict[Effects, Watch] = {}
        self._sites: dict[tuple[int, str], Site] = {}

    @property
    def function(self) -> Function:
        borrowed = tuple(name for name in self.code.co_freevars if name != "__class__")
        return Function(self.name, self.line, self.written_parameters, borrowed, self.pauses)

    def watch_for(self, line: int) -> Watch:
        """The lines of one statement get the very same one."""
        effects = self._reading.effects.get(line) or Effects()
        if effects not in self._by_statement:
            self._by_statement[effects] = self._watch(effects)
        self.watches[line] = self._by_statement[effects]
        return self.watches[line]

    def _watch(self, effects: Effects) -> Watch:
        code = self.code
        variables = {*code.co_varnames, *code.co_cellvars, *code.co_freevars}
        variables = variables if self.is_function else set()
        order = {name: index for index, name in enumerate(code.co_varnames + code.co_names)}
        names = sorted(effects.binds, key=lambda name: (order.get(name, len(order)), name))
        return Watch(
            bool(names) or effects.prints,
            effects.prints,
            effects.augments,
            tuple(name for name in names if name in variables),
            tuple(name for name in names if name in code.co_freevars),
            tuple(name for name in names if name not in variables),
        )

    def instruction_at(self, offset: int) -> str:
        return opname[self.code.co_code[offset]]

    def site_of(self, frame: FrameType, name: str) -> Site:
        """Which call of that name this frame is making. Python 3.10 tells only the line."""
        key = frame.f_lasti, name
        if key not in self._sites:
            calls = [call for called, call in self._reading.calls if called == name]
            if positions := getattr(self.code, "co_positions", None):
                _, line, _, column = list(positions())[frame.f_lasti // _INSTRUCTION_BYTES]
                calls = [c for c in calls if (c.end_lineno, c.end_col_offset) == (line, column)]
            else:
                calls = [call for call in calls if call.lineno == frame.f_lineno]
            self._sites[key] = NO_SITE
            if len(calls) == 1:
                [call] = calls
                end = (call.end_lineno or 0) + self.offset, call.end_col_offset or 0
                self._sites[key] = *end, self._reading.written(call)
        return self._sites[key]


def _is_part_of_a_line(code: CodeType) -> bool:
    """A comprehension, say, or what Python itself has made to work out annotations."""
    is_named = not code.co_name.startswith("<") or code.co_name in ("<lambda>", "<module>")
    return not is_named or code.co_name == "__annotate__"


def _name_of(code: CodeType, names: dict[str, object]) -> str:
    """A lambda goes by the global variable that holds it."""
    if code.co_name == "<lambda>":
        for name, thing in list(names.items()):
            if type(thing) is FunctionType and thing.__code__ is code:
                return name
    return code.co_name


def parameters_of(code: CodeType) -> tuple[str, ...]:
    """The names of a function's parameters, in the order in which they are written."""
    names = iter(code.co_varnames)
    positional = [next(names) for _ in range(code.co_argcount)]
    by_keyword = [f"{next(names)}=" for _ in range(code.co_kwonlyargcount)]
    rest = [f"*{next(names)}"] if code.co_flags & _VARARGS else []
    options = [f"**{next(names)}"] if code.co_flags & _VARKEYWORDS else []
    return (*positional, *rest, *by_keyword, *options)
