"""The stage shows the program's real data, at any size, and labels tell calls apart."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

import hanoi_tui
from hanoi_tui.drawing.palette import Depth
from hanoi_tui.drawing.text_rows import between_items
from hanoi_tui.playback.player import Player
from hanoi_tui.playback.stepping import Stride
from hanoi_tui.playback.view import LESSON_PANES, View
from hanoi_tui.programs.feedback.judge_program import judge
from hanoi_tui.programs.feedback.playable import trace_of
from hanoi_tui.programs.feedback.report import Task
from hanoi_tui.programs.source import Source
from hanoi_tui.programs.stages.branches import TreeOutline, spots_of
from hanoi_tui.programs.stages.chain_stage import ChainStage
from hanoi_tui.programs.stages.grid_stage import GridStage
from hanoi_tui.programs.stages.paper import Paper
from hanoi_tui.programs.stages.row_stage import RowStage
from hanoi_tui.programs.stages.tree_stage import TreeStage
from hanoi_tui.timeline.timeline import Event
from tests.driving import palette, picture, text_of

SAMPLES = Path(__file__).parents[2] / "samples"
FOLDERS = Path(hanoi_tui.__file__).parent / "examples", SAMPLES / "stages", SAMPLES / "recursions"
LESSON = View(LESSON_PANES)
SHAPES = {
    RowStage: "binary-search quicksort aliased_list merge_sort palindrome permutations",
    GridStage: "maze four_queens common_subsequence",
    TreeStage: "tree-sum tree_height method_on_nodes flatten search_tree",
    ChainStage: "linked_list",
    type(None): "factorial fibonacci memo forgotten_return graph_search",
}
SHAPE_OF = {name: shape for shape, names in SHAPES.items() for name in names.split()}


def source_of(name, folder):
    if "\n" in name:
        return Source(folder / "a.py", name)
    return Source.read(next(p for f in FOLDERS if (p := f / f"{name}.py").exists()))


@pytest.fixture
def taught(runner, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(name):
        source = source_of(name, tmp_path)
        trace = trace_of(judge(source, Task(), runner).as_it_ran(), "a.py")
        player = Player(trace, step=trace.opening_step)
        player.animated = False
        return player

    return run


def pane(player, name, size=(80, 24)):
    return text_of(line.row for line in picture(player, size, LESSON).lines[name])


def whole(player, size=(80, 24)):
    return text_of(picture(player, size, LESSON).rows)


def data_of(player):
    return dict(player.part.state(player.moment).own_stages).get("data")


def step_until(player, words, stride=Stride.INTO):
    while words not in whole(player):
        assert player.moment.step < player.game.last_step, f"never saw {words}"
        player.step(1, stride)


@pytest.mark.parametrize("name", SHAPE_OF)
def test_each_program_gets_its_shape_and_every_frame_fills_its_window(taught, name):
    player = taught(name)
    assert type(data_of(player)) is SHAPE_OF[name]
    last = player.game.last_step
    for step in {*range(0, last, 1 + last // 8), last}:
        player.glide_to(step, player.game.beats(step))
        for size, look in [
            ((40, 12), {"depth": Depth.NONE, "ascii_only": True}),
            ((80, 24), {"depth": Depth.SIXTEEN}),
            ((200, 60), {}),
        ]:
            lines = text_of(picture(player, size, LESSON, **look).rows).split("\n")
            assert list(map(cell_len, lines)) == [size[0]] * size[1]
            assert not look.get("ascii_only") or "".join(lines).isascii()


@pytest.mark.parametrize("name", ["binary-search", "maze", "tree-sum", "merge_sort", "fibonacci"])
def test_the_stage_keeps_its_place_while_a_recursion_runs(taught, name):
    player, places = taught(name), set()
    while player.moment.step < player.game.last_step:
        places.add(next(iter(picture(player, (80, 24), LESSON).boxes.values())))
        player.step(1, Stride.INTO)
    assert len(places) == 1


def test_pointers_stand_under_their_cells(taught):
    player = taught("binary-search")
    step_until(player, "becomes search(…, 6, 7)", Stride.LINE)
    lines = pane(player, "data").split("\n")
    cells = next(line for line in lines if "items" in line)
    arrows = next(line for line in lines if "▲" in line)
    pointed_at = [cells[x - 1 : x + 2].strip() for x, glyph in enumerate(arrows) if glyph == "▲"]
    assert pointed_at == ["38", "72", "99"]
    assert lines[lines.index(arrows) + 1].split() == ["low", "mid", "high"]


def test_a_grid_is_what_python_has_at_every_call(taught):
    text = (FOLDERS[0] / "maze.py").read_text("utf-8")
    seen = []
    noting = text.replace("r, c):\n", "r, c):\n    seen.append([*map(''.join, maze)])\n", 1)
    exec(noting, {"seen": seen, "print": str})
    player, drawn = taught("maze"), []
    while player.moment.step < player.game.last_step:
        if player.moment.event is Event.CALL:
            rows = re.findall(r"(?m)^ +\d ([ #.xG•]+)", pane(player, "data"))
            drawn.append([re.sub("[ •]", "", row) for row in rows if "#" in row])
        player.step(1, Stride.INTO)
    assert drawn == seen


def test_a_change_is_marked_once(taught):
    player = taught("quicksort")
    step_until(player, "a change is marked •", Stride.LINE)
    assert re.findall(r"• *(\d)", pane(player, "data")) == ["2", "5"]
    player.step(1, Stride.LINE)
    assert "•" not in pane(player, "data")


def test_a_call_has_one_colour_on_the_stage_in_the_stack_and_in_the_tree(taught):
    player = taught("tree-sum")
    step_until(player, "calls total(Node 12)")
    panes = picture(player, (120, 40), LESSON).lines
    colour = palette().call(2)
    found = {
        name: [
            text.strip() for line in panes[name] for text, style, _ in line.row if style == colour
        ]
        for name in ("data", "stack", "tree")
    }
    assert re.search(r"3 += 10.*1 += 1 .* 6 += 6", pane(player, "data"), re.DOTALL)
    assert found == {"data": ["12"], "stack": ["▶"], "tree": ["total(Node 12)"]}


def test_two_names_for_one_list_share_a_drawing(taught):
    player = taught("aliased_list")
    step_until(player, "▶path")
    assert len([strip for strip in data_of(player).strips if strip.names[0].text == "path"]) == 1
    assert "items = numbers" in pane(taught("binary-search"), "data")


def test_rows_that_are_one_list_say_so(taught):
    text = "def f(g, r):\n    g[r][r] = 1\n    if r: f(g, r - 1)\nf([[0] * 3] * 3, 2)\n"
    assert pane(taught(text), "data").count("is row 0") == 2


def test_reversing_a_list_can_be_followed(taught):
    player = taught("linked_list")
    assert re.search(r"1 +─+▶ +2 +─+▶ +3 +─+▶ +4 +─+▶ None", pane(player, "data"))
    step_until(player, "◀", Stride.LINE)
    assert re.search(r"3 +◀─+▶ +• ?4", pane(player, "data"))
    player.jump_to(player.game.last_step)
    assert re.search(r"1 +◀─+ +2 +◀─+ +3 +◀─+ +4", pane(player, "data"))
    assert "next: None" in pane(player, "data")


def test_large_data_follows_the_action_and_counts_the_rest(taught):
    text = (FOLDERS[0] / "binary-search.py").read_text("utf-8")
    player = taught(re.sub(r"numbers = .*", "numbers = list(range(0, 3000, 3))", text))
    step_until(player, "mid=499", Stride.LINE)
    cells = re.findall(r"\d+", next(x for x in pane(player, "data").split("\n") if "items" in x))
    assert "1497" in cells
    assert f"{1000 - len(cells)} of items out of sight" in whole(player)
    assert "◀ low=0" in whole(player)


def test_helpers_are_stepped_into_but_stay_out_of_the_tree(taught):
    player = taught("four_queens")
    step_until(player, "calls is_safe(…, 0, 0)")
    assert "is_safe" not in pane(player, "tree", (120, 50))
    assert "solve(…, 0)" in pane(player, "tree", (120, 50))


def test_the_work_that_waits_gets_its_answers(taught):
    player = taught("factorial")
    player.step(1, Stride.INTO)
    assert "4 * factorial(3)" in pane(player, "stack")
    step_until(player, "factorial(4) returns")
    assert "4 * 6 = 24" in pane(player, "stack")


def test_nothing_is_evaluated_again(taught):
    text = "todo = [1, 2, 3]\ndef f():\n    return todo.pop() + f() if todo else 0\nf()\n"
    player = taught(text)
    step_until(player, "returns 6")
    assert "returns 6" in pane(player, "stack")
    assert "= 6" not in whole(player)


def test_a_none_from_a_missing_return_is_pointed_out(taught):
    player = taught("forgotten_return")
    step_until(player, "factorial(1) ended with no return of a value")
    player.jump_to(player.game.last_step)
    assert "factorial(1) ended with no return of a value" in whole(player)
    quiet = taught("def f(n):\n    if n: f(n - 1)\nf(1)\n")
    quiet.step(1, Stride.OVER)
    assert "None" not in whole(quiet)


def test_the_quiz_hides_the_work_and_the_calls_to_come(taught):
    player = taught("fibonacci")
    player.toggle_quiz()
    player.answer(player.question.choices.index("fib(4)"))
    assert player.question.answer == "fib(3)"
    assert "fib(3)" not in pane(player, "stack") + pane(player, "tree")
    assert "+" not in pane(player, "stack")


def test_the_code_in_sight_is_the_function_and_a_test_covers_none_of_it(taught):
    test = "if first_number_of_all > 0 and first_number_of_all < 99:"
    text = (
        '"""Heading.\n' + "\n" * 30 + '"""\ndef f(first_number_of_all):\n    """Doc.\n' + "\n" * 30
    )
    player = taught(f'{text}    """\n    {test}\n        f(first_number_of_all - 1)\nf(1)\n')
    step_until(player, "True", Stride.LINE)
    assert f"{test} True" in " ".join(re.sub(r"(?m)^.{4}", "", pane(player, "code")).split())
    assert "def f(" in pane(player, "code")


def test_output_takes_room_only_when_there_is_some_and_has_no_colour_codes(taught):
    player = taught("def f(n):\n    if n: f(n - 1)\nf(1)\nprint('\\x1b[31mred\\x1b[0m')\n")
    assert "Output" not in whole(player)
    player.jump_to(player.game.last_step)
    assert pane(player, "output").strip() == "red"


@given(st.lists(st.integers(0, 10**6), min_size=1), st.integers(10, 40))
def test_values_wrap_between_items(numbers, width):
    lines = between_items(str(numbers), width)
    assert max(map(len, lines)) <= width
    assert [int(n) for line in lines for n in re.findall(r"\d+", line)] == numbers


def _shapes(children):
    return st.builds(TreeOutline, st.integers(1, 9), st.lists(children, max_size=3).map(tuple))


@settings(max_examples=40)
@given(st.recursive(st.integers(1, 9).map(TreeOutline), _shapes, max_leaves=10))
def test_nodes_never_touch_and_keep_their_order(tree):
    def widths(shape):
        return [shape.width, *(width for child in shape.children for width in widths(child))]

    spots, fits = spots_of((tree,), 120)
    ends = {}
    for spot, width in zip(spots, widths(tree), strict=True):
        left = spot.middle - width // 2
        assert left > ends.get(spot.level, -1)
        ends[spot.level] = left + width
    assert fits
    assert max(ends.values()) <= 120


def test_leaves_of_another_kind_are_drawn_and_visited(taught):
    player = taught("expression")
    assert sorted(re.findall(r"\d", pane(player, "data"))) == list("12345")
    player.jump_to(player.game.last_step)
    assert "9 calls" in whole(player, (120, 50))
    player = taught("folder_sizes")
    step_until(player, "total_size(4) returns")
    assert re.search(r"a.txt: 4 +=", pane(player, "data"))


def test_short_arguments_stay_in_a_label_and_a_shared_memo_does_not(taught):
    power = "def power(base, n):\n    return base * power(base, n - 1) if n else 1\npower(3, 2)"
    assert str(taught(power).moment.call) == "power(3, 2)"
    player = taught("shared_memo")
    player.step(1, Stride.INTO)
    assert str(player.moment.call) == "fib(6, …)"
    assert "fib(5" not in pane(player, "stack")  # that call has not been made yet


def test_the_halves_of_a_list_keep_their_places_while_it_is_merged(taught):
    player = taught("merge_in_place")
    step_until(player, "merge_sort([54, 26, 93, 17]) is done")
    assert re.search(r"left │ right +26 +54 +│ +17 +93", pane(player, "data"))


def test_a_relinked_chain_is_drawn_in_its_new_order(taught):
    player = taught("merge_chains")
    step_until(player, "returns Node 1 to")
    assert re.findall(r"(\d) +─+▶", pane(player, "data")) == list("123479")


def test_an_inner_functions_pointers_are_there_from_its_first_step(taught):
    inner = "    def go(i):\n        return xs[i] + go(i + 1) if i < len(xs) else 0\n"
    player = taught(f"def total(xs):\n{inner}    return go(0)\ntotal([4, 5])\n")
    assert "▲" in pane(player, "data")


def test_a_tuple_goes_by_the_word_that_it_begins_with(taught):
    text = "def f(e):\n    return e if type(e) is int else f(e[1]) + f(e[2])\n"
    player = taught(text + "f(('+', 1, ('+', 2, 3)))\n")
    assert re.findall(r"[+\d]|tuple", pane(player, "data")) == ["+", "1", "+", "2", "3"]


def test_a_none_that_is_returned_on_purpose_is_a_result(taught):
    player = taught("def f(n):\n    if not n:\n        return None\n    return f(n - 1)\nf(1)\n")
    step_until(player, "f(0) returns None to")
    assert "no return" not in whole(player)


def at_each_call(player):
    while player.moment.step < player.game.last_step:
        if player.moment.event is Event.CALL:
            yield
        player.step(1, Stride.INTO)


def painted(player):
    """The rows of the data pane, each as the style and the text of its pieces."""
    lines = picture(player, (80, 24), LESSON).lines["data"]
    return [[(style, text.strip()) for text, style, _ in line.row] for line in lines]


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_tree_that_grows_to_one_side_is_still_a_tree(taught, side):
    player = taught(
        "class Node:\n"
        "    def __init__(self, key, left=None, right=None):\n"
        "        self.key, self.left, self.right = key, left, right\n"
        "def size(node):\n"
        "    return 1 + size(node.left) + size(node.right) if node else 0\n"
        f"size(Node(1, {side}=Node(2, {side}=Node(3))))\n"
    )
    lines = pane(player, "data").split("\n")
    spots = [(y, line.index(key)) for key in "123" for y, line in enumerate(lines) if key in line]
    rows, columns = map(list, zip(*spots, strict=True))
    assert rows[0] < rows[1] < rows[2]
    assert columns == sorted(set(columns), reverse=side == "left")


@pytest.mark.parametrize("goal", [2, 56, 57, 99])
def test_the_cells_that_are_lit_are_those_still_to_be_searched(taught, goal):
    text = (FOLDERS[0] / "binary-search.py").read_text("utf-8").replace("s, 56,", f"s, {goal},")
    left = []
    noting = text.replace("high):\n", "high):\n    left.append(items[low : high + 1])\n", 1)
    exec(noting, {"left": left, "print": str})
    player, lit = taught(text), []
    for _ in at_each_call(player):
        row = next(row for row in painted(player) if any("items" in text for _, text in row))
        lit.append([int(text) for style, text in row if text.isdigit() and style != palette().idle])
    assert lit == left


@pytest.mark.parametrize(("index", "first", "last"), [("n - 1", 4, 1), ("n + 1", 2, -1)])
def test_a_shifted_pointer_stands_under_the_item_that_is_read(taught, index, first, last):
    text = (
        "def f(items, n):\n"
        f"    print(items[{index}])\n"
        f"    if n > {last}: f(items, n - 1)\n"
        f"f([11, 22, 33, 44, 55, 66], {first})\n"
    )
    read = []
    exec(text, {"print": read.append})
    player, pointed_at = taught(text), []
    for _ in at_each_call(player):
        lines = pane(player, "data").split("\n")
        cells = next(line for line in lines if "items" in line)
        x = next(line.index("▲") for line in lines if "▲" in line)
        pointed_at.append(int(cells[x - 2 : x + 3]))
        assert index.replace(" ", "") in pane(player, "data")
    assert pointed_at == read


def test_each_open_call_has_its_colour_on_its_cell_of_a_grid(taught):
    player = taught(
        "def best(grid, r, c):\n"
        "    down = best(grid, r + 1, c) if r < 1 else 0\n"
        "    right = best(grid, r, c + 1) if c < 2 else 0\n"
        "    return grid[r][c] + max(down, right)\n"
        "best([[11, 12, 13], [21, 22, 23]], 0, 0)\n"
    )
    paths = []
    for _ in at_each_call(player):
        cells = {style: text for row in painted(player) for style, text in row if text}
        colours = (palette().call(depth) for depth in range(1, 5))
        paths.append(" ".join(cells[colour] for colour in colours if colour in cells))
    assert paths == [
        "11",
        "11 21",
        "11 21 22",
        "11 21 22 23",
        "11 12",
        "11 12 22",
        "11 12 22 23",
        "11 12 13",
        "11 12 13 23",
    ]


@pytest.mark.parametrize(
    ("change", "work"), [("pass", "[1] + [0] = [1, 0]"), ("xs.append(2)", "returns [1, 0, 2]")]
)
def test_a_list_is_put_into_an_expression_only_if_it_has_not_changed(taught, change, work):
    player = taught(
        f"def f(xs, n):\n    if n: return f(xs, 0) + xs\n    {change}\n    return [1]\nf([0], 1)\n"
    )
    step_until(player, "1) returns")
    assert work in pane(player, "stack")


@pytest.mark.parametrize("expression", ["x ** f(x, 0)", "f(x, 1) ** 2", "f(x, 0) - x"])
def test_the_sums_that_are_shown_for_negative_numbers_are_true(taught, expression):
    text = f"def f(x, n):\n    if n < 2: return x if n else 2\n    return {expression}\n"
    names = {}
    exec(text, names)
    answer = names["f"](-2, 2)
    player = taught(text + "f(-2, 2)\n")
    step_until(player, "2, 2) returns")
    work, result = re.search(r"([-(\d][-()*\d ]+) = (-?\d+)", pane(player, "stack")).groups()
    assert eval(work) == int(result) == answer


def drawing(player):
    """The data, whichever stage is on top."""
    paper = Paper(78, 12, palette())
    if (stage := data_of(player)) and stage.levels():
        stage.draw_on(paper)
    return paper.rows(), paper.notes


def drawn_lines(player):
    return text_of(drawing(player)[0]).split("\n")


CHAIN_THAT_GROWS = """
class Node:
    def __init__(self, key, rest): self.key, self.rest = key, rest
def copied(node):
    return node and Node(node.key + 10, copied(node.rest))
copied(Node(1, Node(2, Node(3, None))))
"""
ROW_THAT_IS_REPLACED = """
row = [1, 2, 3]
def f(i):
    global row
    row = [row[i], *row[1:]]
    if i: f(i - 1)
f(2)
"""
EVERY_SAMPLE = sorted({*SHAPE_OF, *(path.stem for path in FOLDERS[1].glob("*.py"))})


@pytest.mark.parametrize("name", [*EVERY_SAMPLE, CHAIN_THAT_GROWS, ROW_THAT_IS_REPLACED])
def test_a_picture_depends_on_the_step_alone(runner, tmp_path, name):
    report = judge(source_of(name, tmp_path), Task(), runner).as_it_ran()

    def drawn(steps):
        player, pictures = Player(trace_of(report, "a.py")), {}
        for step in steps:
            player.jump_to(step)
            pictures[step] = drawing(player)
        return pictures

    steps = range(min(30, trace_of(report, "a.py").last_step + 1))
    forwards = drawn(steps)
    assert drawn(reversed(steps)) == forwards
    for step in steps[2::7]:
        assert drawn([step]) == {step: forwards[step]}


@pytest.mark.parametrize("name", ["parent_field", "right_set_first"])
def test_in_a_search_tree_the_smaller_child_is_on_the_left(taught, name):
    player, pairs = taught(name), set()
    for _ in at_each_call(player):
        stage = data_of(player)
        lines = [re.sub(r"parent: \d+", " " * 10, line) for line in drawn_lines(player)]
        x = {m[0]: m.start() for line in lines for m in re.finditer(r"\d+", line)}
        for node, children in stage.children.items():
            for child in filter(None, children):
                above, below = stage.drawn(node).text, stage.drawn(child).text
                assert x[below] < x[above] if below < above else x[below] > x[above]
                pairs.add((above, below))
    assert {("50", "20"), ("50", "70")} < pairs


@pytest.mark.parametrize(("name", "count"), [("dict_as_node", 5), ("points_beside_a_chain", 3)])
def test_only_what_is_linked_is_a_node(taught, name, count):
    player = taught(name)
    for _ in at_each_call(player):
        stage = data_of(player)
        nodes = stage.order if type(stage) is ChainStage else stage.children
        assert len(nodes) == count


def test_a_negative_subscript_points_at_the_cell_that_it_reads(taught):
    player = taught(
        "def f(a, j):\n    if j < -3: return 0\n    return a[j] + f(a, j - 1)\nf([7, 8, 9], -1)\n"
    )
    pointed_at = []
    for _ in at_each_call(player):
        lines = drawn_lines(player)
        cells = next(line for line in lines if "7" in line)
        pointed_at += [cells[line.index("▲")] for line in lines if "▲" in line]
    assert pointed_at == ["9", "8", "7"]


@pytest.mark.parametrize(
    ("body", "cells"),
    [
        ("if r >= -2: g[r][r] and f(g, r - 1)", ["11"]),
        ("if r < 0: return\n    g[r][r] and f(g, r - 1)", ["11"]),
        ("if r < -2: return\n    g[r][r] and f(g, r - 1)", ["11", "22", "11"]),
    ],
)
def test_a_negative_place_in_a_grid_is_lit_only_if_it_is_surely_read(taught, body, cells):
    player = taught(f"def f(g, r):\n    {body}\nf([[11, 12], [21, 22]], 0)\n")
    lit = []
    for depth, _ in enumerate(at_each_call(player), 1):
        parts = (part for row in drawing(player)[0] for part in row)
        lit += [
            p.text.strip() for p in parts if p.style == palette().call(depth) and p.text.strip()
        ]
    assert lit == cells


def test_a_negative_column_of_uneven_rows_is_only_written_out(taught):
    player = taught(
        "def f(g, r, c):\n    if g[r][c] < 3: f(g, r + 1, c)\nf([[1], [2, 3]], 0, -1)\n"
    )
    assert [line.strip() for line in drawn_lines(player) if "c" in line] == ["c=-1"]


@pytest.mark.parametrize("items", [[1, 0, 1, 0], [5, 6, 7, 8], [3, 3, 3, 4, 3]])
def test_a_slice_stands_under_its_own_cells_or_under_none(taught, items):
    def starts(start, size):
        half = size // 2
        return [start, *(starts(start, half) + starts(start + half, size - half) if half else [])]

    text = (FOLDERS[1] / "equal_halves.py").read_text("utf-8")
    player = taught(text.replace("[1, 0, 1, 0]", str(items)))
    offsets = [data_of(player).strips[-1].offset for _ in at_each_call(player)]
    for offset, start in zip(offsets, starts(0, len(items)), strict=True):
        assert offset == start or (offset is None and len(set(items)) < len(items))


def test_the_cell_at_an_exclusive_bound_is_outside(taught):
    player = taught("half_open")
    stretches = [data_of(player).strips[0].active for _ in at_each_call(player)]
    assert stretches == [range(8), range(4), range(2)]


def test_a_list_of_an_empty_list_is_not_an_empty_list(taught):
    player = taught("subsets")
    step_until(player, "subsets([]) returns")
    assert [line.split() for line in drawn_lines(player) if "[" in line] == [
        ["items", "[]"],
        ["returns", "[", "[]", "]"],
    ]


def every_step(player):
    for step in range(player.game.last_step + 1):
        player.jump_to(step)
        yield


@pytest.mark.parametrize("key", ["1", "(0, 1)", "None"])
def test_dicts_may_be_linked_by_any_key(taught, key):
    player = taught(
        f"def last(node):\n    return last(node[{key}]) if node[{key}] else node['val']\n"
        f"last({{'val': 'a', {key}: {{'val': 'b', {key}: None}}}})\n"
    )
    assert re.search(r"a +─+▶ +b +─+▶ None", pane(player, "data"))


@pytest.mark.parametrize(
    ("read", "data"), [("a[lo] + a[hi]", "[*range(200)]"), ("a[lo][hi]", "[[0] * 200] * 2")]
)
def test_a_number_too_large_to_be_a_place_is_no_pointer(taught, read, data):
    player = taught(
        f"def f(a, lo, hi):\n    return hi < 200 and {read} + f(a, lo, 10**5000)\n"
        f"f({data}, 0, 199)\n"
    )
    assert ["hi" in pane(player, "data") for _ in at_each_call(player)] == [True, False]


def test_a_nan_is_not_always_changing(taught):
    text = "def f(a, i):\n    a[i]{}\n    if i: f(a, i - 1)\nnan = float('nan')\nf({}, 1)\n"
    for player in taught(text.format("", "[nan, 1]")), taught(text.format("[i]", "[[nan, 1]] * 2")):
        assert "nan" in pane(player, "data")
        assert "•" not in pane(player, "data")


def test_a_second_link_to_a_child_is_written_out(taught):
    player = taught(
        "class Node:\n"
        "    def __init__(self, key, below): self.key, self.left, self.right = key, below, below\n"
        "def size(node):\n"
        "    return 1 + size(node.left) + size(node.right) if node else 0\n"
        "size(Node(1, Node(2, None)))\n"
    )
    assert "right: 2" in pane(player, "data")


SUM = "def f(x):\n    return x if type(x) is int else f(x[0]) + f(x[-1])\n"


def test_a_nested_list_that_is_too_long_to_record_is_marked(taught):
    player = taught(SUM + "f([[1] * 30_000, [2, 3]])\n")
    assert "list…" in pane(player, "data")
    assert re.search(r"over [\d,]+ nodes out of sight", whole(player))


def test_a_grid_is_not_drawn_with_cells_missing(taught):
    player = taught(
        "def f(g, r):\n    g[r][r] = 1\n    if r: f(g, r - 1)\n    else: g[0] += [0] * 30_000\n"
        "    g[0] = g[0][: 2 if r else None]\nf([[0, 0], [0, 0]], 1)\n"
    )
    widths = [[table.width for table in data_of(player).tables] for _ in every_step(player)]
    assert widths[1:5] == [[2], [2], [], [2]]


def test_a_result_stays_with_its_leaf_while_the_list_shrinks(taught):
    player = taught(
        "def f(x):\n    if type(x) is int: return x * 10\n"
        "    while x:\n        f(x[0])\n        del x[0]\nf([1, 2, [3]])\n"
    )
    found = set()
    for _ in every_step(player):
        found.update(re.findall(r"(\d) += ?(\d+)", "\n".join(drawn_lines(player))))
    assert ("1", "10") in found
    assert all(result == f"{leaf}0" for leaf, result in found)


def test_a_returned_list_is_not_written_as_if_a_node_held_it(taught):
    player = taught("flatten")
    assert not any("[" in "".join(drawn_lines(player)) for _ in every_step(player))


def test_a_stage_without_data_claims_nothing(taught):
    player = taught(
        "class N:\n    def __init__(self, rest): self.rest = rest\n"
        "def build(n):\n    return N(build(n - 1)) if n else None\nhead = build(2)\n"
    )
    assert pane(player, "data").strip() == "No data is drawn at this step."


def test_a_program_may_be_only_a_docstring(taught):
    assert pane(taught('"""Nothing yet."""\n'), "code").strip() == "…"


@pytest.mark.parametrize("height", range(20, 25))
def test_a_wrapped_line_of_code_is_shown_whole_or_not_at_all(taught, height):
    lines = [f"    v{n} = ['begin{n}', {'1111, ' * 8}'end{n}']\n" for n in range(9)]
    player = taught(f"def f(n):\n{''.join(lines)}    if n: f(n - 1)\nf(1)\n")
    for _ in range(11):
        code = pane(player, "code", (80, height))
        assert re.findall(r"begin(\d)", code) == re.findall(r"end(\d)", code) != []
        player.step(1, Stride.LINE)
