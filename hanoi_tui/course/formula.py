"""A typed number or formula in n, worked out without running it."""

import ast
import math
import operator
import re
from collections.abc import Callable

from hanoi_tui.puzzle.notation import BadInput

_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


def uses_f(text: str) -> bool:
    return bool(re.search(r"(?<![a-z])f *\(", text.rpartition("=")[2].lower()))


def values_of(text: str) -> dict[int, float]:
    """For the first few n. In it, f is the number of moves."""
    formula = text.rpartition("=")[2].lower().translate(str.maketrans("−·×", "-**"))
    formula = formula.replace("^", "**").replace("ⁿ", "**n")
    formula = re.sub(r"(?<=[\d)]) *(?=[nf(])", "*", formula)
    try:
        tree = ast.parse(formula.strip(), mode="eval").body
        return {n: float(_value(tree, n)) for n in range(1, 12)}
    except (SyntaxError, ValueError, KeyError, RecursionError, MemoryError):
        raise BadInput("type a number, or a formula made of n, numbers, + - * / and ^") from None
    except (ArithmeticError, TypeError):
        raise BadInput("that gives no ordinary number for some n") from None


def _value(node: ast.expr, n: int) -> float:
    """In floats, so that no power can take long."""
    if isinstance(node, ast.BinOp):
        return _OPERATORS[type(node.op)](_value(node.left, n), _value(node.right, n))
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return -_value(node.operand, n)
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "f" and len(node.args) == 1:
        return math.pow(2, _value(node.args[0], n)) - 1
    word = ast.unparse(node)
    return float(n) if word == "n" else float(word)
