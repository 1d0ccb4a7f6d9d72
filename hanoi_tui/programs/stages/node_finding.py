"""Linked nodes as a forest, or as a chain whose nodes keep their places unless it is relinked."""

from bisect import bisect_right
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache, partial

from hanoi_tui.programs.recursions import brief
from hanoi_tui.programs.stages.chain_stage import ChainStage
from hanoi_tui.programs.stages.links import (
    ABOVE,
    LEFT,
    MIDDLE,
    MOST_NODES,
    RIGHT,
    Leaf,
    Link,
    Links,
    Nested,
)
from hanoi_tui.programs.stages.paper import Name
from hanoi_tui.programs.stages.scope import Scope
from hanoi_tui.programs.stages.tree_stage import DrawnNode, TreeStage
from hanoi_tui.programs.tracing.child.protocol import FIELDS, RETURN, Value
from hanoi_tui.programs.tracing.recording import Recording
from hanoi_tui.puzzle.wording import printable

_MOST_IN_WORDS = 8  # links of one node
_RESULT_ROOM = 12  # characters


@dataclass
class _NodePlan:
    """Each node hangs under the first that is found to link to it."""

    links: dict[Hashable, list[Link]]
    roots: list[Hashable] = field(default_factory=list)
    parents: dict[Hashable, tuple[Hashable, str]] = field(default_factory=dict)
    children: dict[Hashable, list[Hashable | None]] = field(default_factory=dict)
    levels: dict[Hashable, int] = field(default_factory=dict)


def explored(linking: Links, starts: Iterable[Hashable], tick: int) -> dict[Hashable, list[Link]]:
    """All that can be reached, in the order of a recursion."""
    links: dict[Hashable, list[Link]] = {}
    pending = list(starts)[::-1]
    while pending and len(links) < MOST_NODES:
        if (node := pending.pop()) not in links:
            links[node] = linking.links(node, tick)
            pending += [target for _, target in reversed(links[node]) if target]
    return links


class NodeFinder:
    def __init__(
        self, recording: Recording, linking: Links, places: dict[int, int], is_a_chain: bool
    ) -> None:
        """`places` says which argument of each recursive function is the node that it is at."""
        self._linking = linking
        self._is_a_chain = is_a_chain
        self._planned = lru_cache(maxsize=4)(partial(_planned, linking, is_a_chain))
        self._explored = lru_cache(maxsize=1)(partial(explored, linking))
        self._visits: dict[Hashable, list[int]] = {}  # the calls at each node, as they ended
        self._nodes = _nodes_of_the_calls(recording, linking, places)
        for entry in sorted(self._nodes, key=recording.entries.ends.__getitem__):
            self._visits.setdefault(self._nodes[entry], []).append(entry)

    def __call__(self, scope: Scope) -> TreeStage | ChainStage:
        plan = self._plan(scope)
        at = {self._nodes.get(call.entry): call.depth for call in scope.calls}
        focus = next((node for node in reversed(at) if node in plan.links), None)
        view = _NodeLabels(scope, self._linking, plan, at, self._visits)
        return (
            view.chain(self._order(scope, plan), focus) if self._is_a_chain else view.forest(focus)
        )

    def _nodes_among(self, scope: Scope, values: Iterable[Value]) -> tuple[Hashable, ...]:
        return tuple(dict.fromkeys(v for v in values if scope.thing(v) and self._linking.node(v)))

    def _plan(self, scope: Scope) -> _NodePlan:
        """The first call's structure, and any other that an open call has a node of."""
        calls = scope.owners[:1] + scope.owners[1:][-20:]
        values = [value for call in calls for value in call.variables.values()] + [scope.result]
        wanted = self._nodes_among(scope, values)
        changes = bisect_right(scope.heap.change_ticks, scope.tick)
        tick = scope.heap.change_ticks[changes - 1] if changes else 0  # so steps share a plan
        if isinstance(self._linking, Nested):  # any list could pass for one of their nodes
            return self._planned(wanted[:1], (), tick)
        outer = self._outer_nodes(scope)
        plan = self._planned(wanted[:1], outer, tick)
        others = tuple(node for node in wanted if node not in plan.children)
        if others and len(plan.links) < MOST_NODES:
            return self._planned(wanted[:1] + others, outer, tick)
        return plan

    def _outer_nodes(self, scope: Scope) -> tuple[Hashable, ...]:
        """A global, or an object around the structure, may hold its top."""
        outer: list[Value] = []
        for value in [*scope.globals.values(), *scope.owners[0].variables.values()]:
            thing = scope.thing(value)
            is_a_holder = thing and thing.shape.form == FIELDS and not self._linking.node(value)
            outer += thing.items(scope.tick) if thing and is_a_holder else [value]
        return self._nodes_among(scope, outer)

    def _order(self, scope: Scope, plan: _NodePlan) -> list[Hashable]:
        """Of a chain: as the recursion was given it, unless it is plainer as it is linked now."""
        root = scope.recording.calls[scope.root]
        given = tuple(filter(self._linking.node, root.given))
        order = [node for node in self._explored(given, root.start) if scope.thing(node)]
        kept = list(dict.fromkeys([*order, *plan.children]))
        return min(kept, list(plan.children), key=partial(_crossings, plan))


def _crossings(plan: _NodePlan, order: list[Hashable]) -> int:
    """The links that no arrow between neighbours could show."""
    places = {node: place for place, node in enumerate(order)}
    return sum(
        abs(places.get(target, place) - place) > 1
        for place, node in enumerate(order)
        for _, target in plan.links.get(node, ())
    )


def _planned(
    linking: Links,
    is_a_chain: bool,
    wanted: tuple[Hashable, ...],
    outer: tuple[Hashable, ...],
    tick: int,
) -> _NodePlan:
    plan = _NodePlan(explored(linking, [*wanted[:1], *outer, *wanted], tick))
    downward = {
        node: [link for link in links if is_a_chain or linking.way(link[0]) != ABOVE]
        for node, links in plan.links.items()
    }
    linked_to = {target for links in downward.values() for _, target in links}
    tops = [node for node in downward if node not in linked_to]
    for root in *tops, *wanted:  # a ring has no top
        if root not in plan.children:
            _hang(plan, linking, downward, root, wanted)
    return plan


def _nodes_of_the_calls(
    recording: Recording, linking: Links, places: dict[int, int]
) -> dict[int, Hashable]:
    """A call for a plain value is at the first such leaf of its caller's node not yet visited."""
    entries = recording.entries
    nodes: dict[int, Hashable] = {}
    unvisited: dict[int, list[Leaf]] = {}  # by caller
    for entry, function in enumerate(entries.functions):
        if function not in places:
            continue
        value = entries.arguments[entry][places[function]]
        caller = entries.callers[entry]
        if node := linking.node(value):
            nodes[entry] = node
        elif value is not None and caller in nodes:
            if caller not in unvisited:
                links = linking.links(nodes[caller], entries.starts[entry])
                unvisited[caller] = [target for _, target in links if type(target) is Leaf]
            if leaf := next((each for each in unvisited[caller] if each.value == value), None):
                unvisited[caller].remove(leaf)
                nodes[entry] = leaf
    return nodes


def _hang(
    plan: _NodePlan,
    linking: Links,
    downward: dict[Hashable, list[Link]],
    root: Hashable,
    wanted: tuple[Hashable, ...],
) -> None:
    """Add a root's tree to the plan, unless no open call has anything to do with it."""
    parents: dict[Hashable, tuple[Hashable, str]] = {}
    found: dict[Hashable, None] = {}
    pending: list[tuple[Hashable, Hashable, str]] = [(root, None, "")]
    while pending:
        node, parent, name = pending.pop()
        if node in plan.links and node not in found and node not in plan.children:
            found[node] = None
            parents |= {node: (parent, name)} if parent else {}
            links = reversed(downward[node])
            pending += [(target, node, name) for name, target in links if target]
    if found.keys().isdisjoint(wanted):
        return
    plan.roots.append(root)
    plan.parents |= parents
    for node in found:
        plan.levels[node] = plan.levels[parents[node][0]] + 1 if node in parents else 1
        below = [
            (name, t if parents.get(t) == (node, name) else None) for name, t in downward[node]
        ]
        plan.children[node] = _in_their_places(linking, below)


def _in_their_places(linking: Links, links: list[Link]) -> list[Hashable | None]:
    """None keeps the place of a child that is missing from a pair."""
    children = {target: linking.way(name) for name, target in links if target}
    if not children:
        return []
    if set(children.values()) != {MIDDLE}:
        left, middle, right = (
            [child for child in children if children[child] == way] for way in (LEFT, MIDDLE, RIGHT)
        )
        return [*(left or [None]), *middle, *(right or [None])]
    is_a_pair = len(links) == 2 and all(name for name, _ in links)
    return [target for _, target in links] if is_a_pair else list(children)


class _NodeLabels:
    def __init__(
        self,
        scope: Scope,
        linking: Links,
        plan: _NodePlan,
        at: dict[Hashable | None, int],
        visits: dict[Hashable, list[int]],
    ) -> None:
        self._scope = scope
        self._linking = linking
        self._plan = plan
        self._at = at
        self._visits = visits
        running = scope.calls[-1].variables if scope.calls else {}
        self._names: dict[Hashable | None, list[Name]] = {}
        for name, value in (running | scope.globals | running).items():
            depth = scope.calls[-1].depth if name in running else 0
            self._names.setdefault(linking.node(value), []).append(Name(name, depth))

    def _links(self, node: Hashable) -> list[Link]:
        return self._plan.links.get(node) or self._linking.links(node, self._scope.tick)

    def _text(self, node: Hashable) -> str:
        tick = self._scope.tick
        _, name = self._plan.parents.get(node, (None, ""))
        thing = self._scope.heap.get(node)
        more = "…" if thing and not thing.is_whole(tick) else ""
        return printable(self._linking.text(node, name, tick)) + more

    def _drawn_node(self, node: Hashable, named: list[Link]) -> DrawnNode:
        scope = self._scope
        calls = scope.recording.calls
        thing = scope.heap.get(node)
        visits = self._visits.get(node, [])
        ended = bisect_right(visits, scope.tick, key=lambda entry: calls[entry].left_at)
        last = visits[ended - 1] if ended and visits[ended - 1] >= scope.root else None
        is_open = node in self._at and (not last or calls[last].left_at < scope.tick)
        links = []
        for name, target in named[:_MOST_IN_WORDS]:
            text = self._text(target) if target else "None"
            links.append(f"{printable(name).lstrip('[')}: {text}" if name else f"to {text}")
        return DrawnNode(
            self._text(node),
            self._at.get(node, 0),
            last is not None,
            self._result_of(last, self._text(node)) if last and not is_open else "",
            bool(thing and thing.changes_between(scope.since, scope.tick)),
            self._names.get(node, ()),
            [*links, "…"] if len(links) < len(named) else links,
        )

    def _result_of(self, entry: int, text: str) -> str:
        """None is not worth the room, and what could be a node would read as part of this one."""
        recording = self._scope.recording
        call = recording.calls[entry]
        value = call.left_with
        end = call.left_at
        if recording.kinds[end] != RETURN or value is None or self._linking.node(value):
            return ""
        result = printable(brief(recording.heap, value, end, _RESULT_ROOM))
        is_the_argument = value in call.given
        return "" if is_the_argument and result == text else result

    def forest(self, focus: Hashable | None) -> TreeStage:
        plan = self._plan

        def drawn_node(node: Hashable) -> DrawnNode:
            named = [link for link in plan.links[node] if link[1]]
            for child in filter(None, plan.children[node]):  # a second link to it has no branch
                named.remove((plan.parents[child][1], child))
            return self._drawn_node(node, named)

        path = [focus] if focus in plan.children else plan.roots[:1]
        while path and path[0] in plan.parents:
            path.insert(0, plan.parents[path[0]][0])
        is_whole = len(plan.links) < MOST_NODES
        levels = max(plan.levels.values(), default=0)
        return TreeStage(plan.roots, plan.children, drawn_node, path, is_whole, levels)

    def chain(self, order: list[Hashable], focus: Hashable | None) -> ChainStage:
        places = {node: place for place, node in enumerate(order)}

        def targets(place: int) -> list[Hashable | None]:
            return [target for _, target in self._links(order[place])]

        def arrows(place: int) -> tuple[bool, bool]:
            return order[place + 1] in targets(place), order[place] in targets(place + 1)

        def drawn_node(node: Hashable) -> DrawnNode:
            place = places[node]
            links = self._links(node)
            drawn: list[Hashable | None] = [*order[max(0, place - 1) : place]]
            drawn += order[place + 1 : place + 2]
            drawn += [None] if place == len(order) - 1 or len(links) > 1 else []
            return self._drawn_node(node, [link for link in links if link[1] not in drawn])

        ends_in_none = bool(order) and None in targets(len(order) - 1)
        return ChainStage(
            order, drawn_node, arrows, ends_in_none, places.get(focus, 0), len(order) < MOST_NODES
        )
