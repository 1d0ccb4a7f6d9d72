"""An independent tracer: `python plain_tracer.py FILE.py OUT` writes what it sees before each line.

It looks at everything, every time, and shares nothing with the package.
"""

import collections
import contextlib
import dis
import enum
import pickle
import sys
import threading
import types

PARTS_OF_A_LINE = "<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>", "__annotate__"
FUNCTION_FLAG = 0x1
path, seen = sys.argv[1], []


def frozen(value, inside=()):
    """Plain data, which can be compared with what a recording holds."""
    if type(value) in (int, float, str, bool, bytes, complex, type(None)):
        return value
    if any(value is outer for outer in inside):
        return ("cycle",)
    inside = (*inside, value)
    if isinstance(value, dict):
        return ("dict", [frozen(part, inside) for pair in value.items() for part in pair])
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        pairs = zip(value._fields, value, strict=True)
        return ("named tuple", [frozen(part, inside) for pair in pairs for part in pair])
    forms = {"list": list | collections.deque, "tuple": tuple, "set": set | frozenset}
    for form, kinds in forms.items():
        if isinstance(value, kinds):
            return (form, [frozen(item, inside) for item in value])
    if type(value).__module__ == "__main__" and not isinstance(value, enum.Enum | Exception):
        slots = getattr(value, "__slots__", ())
        fields = {name: getattr(value, name) for name in slots if hasattr(value, name)}
        fields |= getattr(value, "__dict__", {})
        return ("fields", [frozen(part, inside) for pair in fields.items() for part in pair])
    return ("other",)


def is_a_call(frame):
    code = frame.f_code
    is_ours = code.co_filename == path and code.co_name not in PARTS_OF_A_LINE
    return is_ours and code.co_flags & FUNCTION_FLAG


def variables(names, hidden=()):
    return {k: frozen(v) for k, v in names.items() if k[:2] != "__" and k not in hidden}


def trace(frame, event, argument):
    if frame.f_code.co_filename != path or frame.f_code.co_name in PARTS_OF_A_LINE:
        return None
    if event == "line" and dis.opname[frame.f_code.co_code[frame.f_lasti]] != "RERAISE":
        stack, each = [], frame
        while each:
            if is_a_call(each):
                hidden = each.f_code.co_freevars if stack else ()
                own = variables(each.f_locals, hidden)
                stack.insert(0, (each.f_code.co_name, each.f_lineno, own))
            each = each.f_back
        seen.append((frame.f_lineno, variables(vars(module)), stack))
    return trace


module = types.ModuleType("__main__")
ourselves, sys.modules["__main__"] = sys.modules["__main__"], module
with open(path, encoding="utf-8") as file:
    code = compile(file.read(), path, "exec")
threading.settrace(trace)
sys.settrace(trace)
with contextlib.suppress(BaseException):
    exec(code, vars(module))
sys.settrace(None)
with open(sys.argv[2], "wb") as file:
    pickle.dump(seen, file)
