"""Small edits of a solver, likeliest first. Each says what is wrong, if it should mend it."""

import ast
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hanoi_tui.tracing.source import edited


class Signature(NamedTuple):
    """What the student calls the parts of a job."""

    name: str
    parameters: list[str]
    size: str
    source: str
    spare: str
    target: str

    def call(self, size: str, source: str, spare: str, target: str) -> str:
        given = {self.size: size, self.source: source, self.spare: spare, self.target: target}
        return f"{self.name}({', '.join(given[parameter] for parameter in self.parameters)})"

    @property
    def clearing(self) -> str:
        return self.call(f"{self.size} - 1", self.source, self.target, self.spare)

    @property
    def covering(self) -> str:
        return self.call(f"{self.size} - 1", self.spare, self.source, self.target)

    @property
    def move(self) -> str:
        return f"move({self.source}, {self.target})"


class Edit(NamedTuple):
    lines: list[str]
    marked: int  # the index of a line
    reason: str


def edits_of(lines: list[str], signature: Signature, endless: bool) -> Iterator[Edit]:
    """One mistake; then wrong values on several lines; then those and one more mistake."""
    calls = _calls(lines, signature)
    mendings = [_mended(lines, call, right, signature) for call, right in calls]
    mendings = [edit for edit in mendings if edit.lines != lines]
    yield from mendings
    yield from _of_the_shape(lines, signature, endless)
    if mendings:
        for call, right in reversed(calls):
            lines = _replaced(lines, call, right)
        yield mendings[0]._replace(lines=lines)
        yield from _of_the_shape(lines, signature, endless)


def _calls(lines: list[str], signature: Signature) -> list[tuple[ast.Call, str]]:
    """Each move and each recursive call, in order, with what a right solver has there."""
    nodes = (node for node in ast.walk(ast.parse("\n".join(lines))) if isinstance(node, ast.Call))
    found, recursions = [], 0
    for call in sorted(nodes, key=lambda node: (node.lineno, node.col_offset)):
        name = ast.unparse(call.func)
        if name == "move":
            found.append((call, signature.move))
        elif name == signature.name and call.args and ast.unparse(call.args[0]) == "1":
            found.append((call, signature.call("1", *signature[3:])))
        elif name == signature.name:
            found.append((call, signature.covering if recursions else signature.clearing))
            recursions += 1
    return found


def _replaced(lines: list[str], node: ast.expr, new: str) -> list[str]:
    return lines if ast.unparse(node) == new else edited("\n".join(lines), {node: new}).split("\n")


def _mended(lines: list[str], call: ast.Call, right: str, signature: Signature) -> Edit:
    size, source, spare, target = (f"`{name}`" for name in signature[2:])
    given = [ast.unparse(argument) for argument in call.args]
    sizes = [text for text in given if text not in signature[3:] and text[0] not in "'\""]
    where = signature.parameters.index(signature.size)
    if any(text[0] in "'\"" for text in given):
        reason = (
            f"a fixed peg suits only one call. Each has its own {source}, {spare} and {target}."
        )
    elif right == signature.move:
        reason = "this move is between the wrong pegs. Where is this disk, and where must it go?"
    elif sizes and sizes[:1] != given[where : where + 1]:
        order = ", ".join(signature.parameters)
        reason = f"the values go by their places, which are `{order}`. The number is out of place."
    elif sizes == [signature.size] or f"{signature.size} + 1" in sizes:
        reason = f"this call has no fewer disks, so {size} never reaches the base case."
    elif sizes != [f"{signature.size} - 1"] and len(given) == len(signature.parameters):
        reason = "this call is for the wrong number of disks. It has to carry all but the largest."
    elif right == signature.clearing:
        reason = "this call has the wrong pegs. It has to get the smaller disks out of the way."
    else:
        reason = (
            "this call has the wrong pegs. Where are the smaller disks now, and where do they go?"
        )
    return Edit(_replaced(lines, call, right), call.lineno - 1, reason)


def _of_the_shape(lines: list[str], signature: Signature, endless: bool) -> Iterator[Edit]:
    code = [i for i, line in enumerate(lines) if i and line.strip() and line.strip()[0] != "#"]
    plain = [index for index in code if not lines[index].partition("#")[0].rstrip().endswith(":")]
    for index in plain:
        if lines[index].split()[0] == "return" and index < code[-1]:
            reason = "`return` ends this call at once, so the lines after it never run."
            without = lines[index].replace("return", "", 1).strip() or "pass"
            yield Edit(_put(lines, index, without), index, reason)
    for index in plain:
        if lines[index].split()[0] in ("return", "pass") and "1:" in lines[index - 1]:
            reason = "with one disk there is still a move to make, and this line makes none."
            yield Edit(_put(lines, index, f"{signature.move}; return"), index, reason)
    yield from _of_the_tests(lines, signature, endless)
    for index, following in pairwise(code):
        runs_on = _depth(lines[following]) < _depth(lines[index]) and following in plain
        if index in plain and runs_on and lines[index].strip().startswith("move"):
            reason = "after the base case, the call runs on into this line. It has to stop there."
            yield Edit(_added(lines, index + 1, "return", lines[index]), following, reason)
    yield from _of_the_order(lines, plain)
    yield from _of_what_is_missing(lines, code, plain, signature)


def _of_the_tests(lines: list[str], signature: Signature, endless: bool) -> Iterator[Edit]:
    size = signature.size
    tests = [
        node.test for node in ast.walk(ast.parse("\n".join(lines))) if isinstance(node, ast.If)
    ]
    for test in tests:
        written = f"`{ast.unparse(test)}`"
        reason = f"{written} does not fit the lines under it. For which `{size}` are they right?"
        if endless:
            reason = f"{written} does not stop the calls: `{size}` just goes on falling."
        for new in "== 1", "== 0", "> 0", "> 1":
            yield Edit(_replaced(lines, test, f"{size} {new}"), test.lineno - 1, reason)


def _of_the_order(lines: list[str], plain: list[int]) -> Iterator[Edit]:
    depths = {_depth(line) for line in lines[1:] if line.strip()}
    for first in plain:
        for last in (index for index in plain if index >= first):
            for shift in {depth - _depth(lines[first]) for depth in depths} - {0}:
                block = [
                    " " * (_depth(line) + shift) + line.strip() for line in lines[first : last + 1]
                ]
                side = "outside the `if` or `else` that it belongs to"
                if shift < 0:
                    side = "inside an `if` or `else` that it does not belong to"
                reason = f"its indentation puts this line {side}."
                yield Edit([*lines[:first], *block, *lines[last + 1 :]], first, reason)
    for index in plain:
        others = [*lines[:index], *lines[index + 1 :]]
        for place in (other for other in plain if other != index):
            reason = "this line comes too soon. What has to happen before it?"
            moved = _added(others, place, lines[index].strip(), lines[place])
            yield Edit(moved, min(index, place), reason)
    for index in plain:
        yield Edit(
            _put(lines, index, "pass"), index, "this line is one too many: the job needs less."
        )


def _of_what_is_missing(
    lines: list[str], code: list[int], plain: list[int], signature: Signature
) -> Iterator[Edit]:
    lacks = {
        signature.move: "no line moves the call's own disk, the largest of its job.",
        signature.clearing: "nothing gets the smaller disks out of the way before this line.",
        signature.covering: "after this line, nothing brings the smaller disks back on top.",
    }
    for index in plain:
        if lines[index].strip().startswith("move"):
            reason = "`move` carries one disk, but here a whole block has to go. That takes a call."
            for call in signature.clearing, signature.covering:
                yield Edit(_put(lines, index, call), index, reason)
    for new, reason in lacks.items():
        for index in plain:
            if new != signature.covering:
                yield Edit(_added(lines, index, new, lines[index]), index, reason)
            if new != signature.clearing:
                yield Edit(_added(lines, index + 1, new, lines[index]), index, reason)
    if code:
        reason = "no base case comes before this line, so nothing stops the calls."
        stop = f"if {signature.size} == 0: return"
        yield Edit(_added(lines, code[0], stop, lines[code[0]]), code[0], reason)


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def _put(lines: list[str], index: int, text: str) -> list[str]:
    return [*lines[:index], " " * _depth(lines[index]) + text, *lines[index + 1 :]]


def _added(lines: list[str], index: int, text: str, like: str) -> list[str]:
    return [*lines[:index], " " * _depth(like) + text, *lines[index:]]
