"""Seeded programs that change variables and objects in every way that the tracer must notice."""

from random import Random

PRELUDE = """\
import bisect, heapq, random
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from dataclasses import dataclass
Pair = namedtuple("Pair", "left right")
class Box:
    def __init__(self, value):
        self.value = value
        self.items = [value]
        self.next = None
    def put(self, item):
        self.items.append(item)
        return self
    def pop(self):
        return self.items.pop() if self.items else 0
@dataclass
class Base:
    size: int
class Slim:
    __slots__ = ("only",)
def countdown(n):
    while n > 0:
        sent = yield n
        n -= 1
def fail(n):
    if n % 2: raise KeyError(n)
    return n
random.seed(1)
total, grid, memo = 0, [[0, 0, 0] for _ in range(3)], {}
groups, queue, box, slim = defaultdict(list), deque(maxlen=3), Box(0), Slim()
seen, order = set(), OrderedDict(a=1, b=2)
"""
STATEMENTS = [
    "x = {E}",
    "x += {E}",
    "x, y = y, {E}",
    "total += {E}",
    "a.append({E})",
    "a.append(a.pop() + {E})",
    "a.extend([{E}, {E}])",
    "a += [{E}]",
    "a = a + [{E}]",
    "a = a[:]",
    "a.insert(0, {E})",
    "a[{E} % len(a)] = {E}",
    "a[-1] += {E}",
    "a[0], a[-1] = a[-1], a[0]",
    "a[1:] = [{E}]",
    "a.append(7); del a[0]",
    "a.reverse()",
    "random.shuffle(a)",
    "heapq.heappush(a, {E})",
    "bisect.insort(a, {E})",
    "add = a.append; add({E})",
    "list.append(a, {E})",
    "grid[{E} % 3][{E} % 3] = {E}",
    "grid[{E} % 3] += [{E}]",
    "grid[0] = grid[1]",
    "list(map(list.reverse, grid))",
    "memo[{E}] = {E}",
    "memo[n, 'k'] = [{E}]",
    "memo.setdefault({E}, 0)",
    "memo.pop({E}, None)",
    "groups[{E} % 3].append({E})",
    "y = len(groups[{E}])",
    "queue.append({E})",
    "queue.rotate()",
    "seen.add(({E}, n))",
    "order.move_to_end('a')",
    "box.value = {E}",
    "box.items += [{E}]",
    "box.put({E}).next = Box({E})",
    "box.next = box",
    "a.append(box.pop())",
    "setattr(box, 'extra', {E})",
    "box.__dict__['hidden'] = {E}",
    "slim.only = Pair({E}, a)",
    "made = Base({E})",
    "made = Counter(a); made[0] += 1",
    "print({E}, a)",
    "if (w := {E}) > 1: y = w",
    "if n > 0: y = f(n - 1, a)",
    "if n > 0: a.append(f(n - 1, a[:], 1, key=2))",
    "y = sum(fail(2 * i) for i in range({E} % 3))",
    "y = bump()",
    "y = (lambda k: k + x)({E})",
    "y = max(a, key=lambda k: -k)",
    "next(countdown(2))",
    "z = 1; del z",
    "a.append(\n    max({E},\n        {E}))",
    "y = ({E} if {E} and\n    {E} else 0)",
]
BLOCKS = [
    "if {E} % 2:\n{B}",
    "if {E} > 1:\n{B}\nelse:\n{B}",
    "if ({E} > 1 and\n        {E} < 3):\n{B}",
    "if ({E} > 1\n        or {E}):\n{B}\nelse:\n{B}",
    "for i in range({E} % 3):\n{B}",
    "for i in countdown(2):\n{B}",
    "turns = 2\nwhile turns:\n    turns -= 1\n{B}",
    "try:\n    y = fail({E})\n{B}\nexcept KeyError as error:\n{B}\nfinally:\n{B}",
    "match {E}, a:\n    case 0, _:\n        pass\n    case first, [*rest]:\n        y = first",
]
EXPRESSIONS = ["n", "x", "y", "1", "len(a)", "a[0]", "(x if y else n)", "(n + 2)", "total % 5"]


LIBRARY_PRELUDE = """\
import operator, itertools, functools
from functools import partial
from heapq import heappush as push
class Sack:
    def shuffle(self): pass
    def heappush(self): pass
    def keys(self): pass
rng, low, high, nested = random.Random(2), [4, 2], [9], {"k": [[1, 2], [3]]}
ring = deque(range(103))
Table = type(groups)
tally = Table(list)
def pick(n):
    return low if n % 2 else high
def apply(change, *given):
    return change(*given)
"""
# Library calls that change their arguments, and the ways in which those can be reached.
CHANGES = [
    "heapq.heappush({L}, {E})",
    "push({L}, {E})",
    "bisect.insort({L}, {E})",
    "bisect.insort(a={L}, x={E})",
    "rng.shuffle({L})",
    "mix = rng.shuffle; mix({L})",
    "operator.setitem({L}, 0, {E})",
    "operator.iadd({L}, [{E}])",
    "getattr({L}, 'append')({E})",
    "({L}.append if x else {L}.append)({E})",
    "grow = partial(heapq.heappush, {L}); grow({E})",
    "partial({L}.insert, 0)({E})",
    "apply(heapq.heappush, {L}, {E})",
    "apply({L}.append, {E})",
    "heapq.heappush(*[{L}, {E}])",
    "list(map({L}.append, [{E}]))",
    "list(map(push, [{L}], [{E}]))",
    "list(itertools.starmap(push, [({L}, {E})]))",
    "functools.reduce(operator.iadd, [[{E}]], {L})",
    "operator.methodcaller('reverse')({L})",
    "sorted([{E}], key={L}.append)",
    "{L}.sort(key=lambda k: -k)",
    "y = len(tally[{E}])",
    "ring.append(ring.popleft())",
    "ring.appendleft(ring.pop()); ring.append({E})",
    "[ring.append(ring.popleft() + 1) for _ in range(3)]",
]
LISTS = [
    "a",
    "low",
    "(low if {E} % 2 else high)",
    "pick({E})",
    "(low or high)",
    "memo.setdefault('heap', [5])",
    "nested['k'][{E} % 2]",
    "box.items",
    "(alias := high)",
    "max(low, high, key=len)",
]


def program(seed, with_libraries=False):
    chance = Random(seed)
    statements = STATEMENTS[:12] + CHANGES if with_libraries else STATEMENTS

    def filled(template, depth):
        while "{L}" in template:
            template = template.replace("{L}", chance.choice(LISTS), 1)
        while "{E}" in template:
            template = template.replace("{E}", chance.choice(EXPRESSIONS), 1)
        while "{B}" in template:
            template = template.replace("{B}", block(depth + 1, 2), 1)
        return template

    def block(depth, length):
        kinds = [
            BLOCKS if chance.random() < 0.3 and depth < 2 else statements for _ in range(length)
        ]
        lines = "\n".join(filled(chance.choice(kind), depth) for kind in kinds).split("\n")
        return "\n".join(f"    {line}" for line in lines)

    return f"""{PRELUDE}{LIBRARY_PRELUDE * with_libraries}
def f(n, a, *rest, key=0, **options):
    global total
    x = y = 0
    def bump():
        nonlocal x
        x += 1
        return x
{block(0, 9)}
    return x + y
print(f(1, [3, 1, 2]), total, grid, memo, dict(groups), box.items)
"""
