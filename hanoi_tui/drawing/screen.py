"""The whole screen, and what a click on each part of it means."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib import import_module
from operator import add
from typing import NamedTuple

from rich.segment import Segment

from hanoi_tui.drawing import status, towers
from hanoi_tui.drawing.example_table import draw_examples, rows_needed
from hanoi_tui.drawing.layout import (
    NOWHERE,
    Box,
    Needs,
    arrange,
    arrange_editor,
    with_room_for_code,
)
from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.panes import code
from hanoi_tui.drawing.stage import Line, Slot, Stage, Target
from hanoi_tui.drawing.text_rows import Row, centred, fitted, in_ascii, overlaid, row, wrapped
from hanoi_tui.drawing.towers import draw_towers
from hanoi_tui.playback import key_names
from hanoi_tui.playback.snapshot import Facts, Scene, Snapshot
from hanoi_tui.playback.view import PANES, Brief, Remark, Setting, Tone, View
from hanoi_tui.puzzle.rules import PEGS, Peg
from hanoi_tui.puzzle.wording import printable
from hanoi_tui.timeline.timeline import TOWERS

SMALLEST = 40, 12
_LEAST_ROOM = 5
_LEAST_PANE = 4  # rows, however much is said below it
_FEWEST_WORDS, _MOST_WORDS = 2, 4  # rows
_USUAL_WIDTH, _TALL = 80, 30
_COURSE_DISKS = 3
_FOLDED_TREE = 7  # rows, for four levels
_TITLES = {"data": "Data"} | {name: pane.title for name, pane in PANES.items()}
_STAGES: dict[str, Stage] = {TOWERS: towers}
_STAGES |= {name: import_module(f"hanoi_tui.drawing.panes.{name}") for name in PANES}


class Picture(NamedTuple):
    rows: list[Row]
    boxes: Mapping[str, Box] = {}  # the board and the panes that had room
    lines: Mapping[str, list[Line]] = {}
    bar: Box = NOWHERE
    buttons: Sequence[tuple[Box, str]] = ()
    scene: Scene | None = None  # on the board
    around: Sequence[Row] = ()  # the rows without the board
    too_small: bool = False  # it shows nothing but that

    @property
    def board(self) -> Box:
        return self.boxes.get(TOWERS, NOWHERE)

    def peg_at(self, x: int) -> Peg:
        return PEGS[min(2, max(0, 3 * x // max(1, self.board.width)))]

    def target_at(self, x: int, y: int) -> Target | None:
        for name, lines in self.lines.items():
            box = self.boxes[name]
            if box.holds(x, y) and 0 < y - box.y <= len(lines):
                return next((t for t in lines[y - box.y - 1].targets if x - box.x in t.cells), None)
        return None


def stage_named(name: str, facts: Facts) -> Stage:
    return dict(facts.state.own_stages).get(name) or _STAGES[name]


def smallest_size(facts: Facts) -> tuple[int, int]:
    return max(SMALLEST[0], status.counter_width(facts) + 2), SMALLEST[1]


def draw_screen(snapshot: Snapshot, size: tuple[int, int], palette: Palette) -> Picture:
    around = _around_the_board(snapshot.facts, size, palette)
    board = around.board
    view = snapshot.facts.view
    if view.answer:
        answer = code.answer(view.answer, board.width, board.height, palette)
        return _filled_in(around, answer, palette)
    if view.examples:
        table = draw_examples(view.examples, view.edited, board, palette)
        return _filled_in(around, table, palette)
    slot = Slot(snapshot.facts, palette, board.width, board.height, snapshot.scene)
    lines = towers.draw(slot) if board.height else []
    return _filled_in(around._replace(scene=snapshot.scene), [line.row for line in lines], palette)


def with_scene(picture: Picture, scene: Scene, palette: Palette) -> Picture:
    """Only the board is drawn anew, which is all that a disk in flight needs."""
    _, _, width, height = picture.board
    return _filled_in(
        picture, draw_towers(scene, width, height, palette) if height else [], palette
    )


def _filled_in(picture: Picture, board: list[Row], palette: Palette) -> Picture:
    around = picture.around or picture.rows
    top = picture.board.y
    rows = [*around[:top], *map(add, board, around[top:]), *around[top + len(board) :]]
    if palette.ascii_only:
        rows = list(map(in_ascii, rows))
    return picture._replace(rows=rows, around=around)


def _too_small(size: tuple[int, int], least: tuple[int, int], palette: Palette) -> Picture:
    width, height = size
    message = "Too small", "Needs {}x{}".format(*least), f"{key_names.QUIT} quits"
    lines = [*[""] * ((height - 3) // 2), *message, *[""] * height]
    return Picture(
        [centred(width, palette.text, (line, palette.strong)) for line in lines[:height]],
        too_small=True,
    )


@lru_cache(maxsize=1)
def _around_the_board(facts: Facts, size: tuple[int, int], palette: Palette) -> Picture:
    """While a disk is in flight, none of this changes. The board's rows lack their left part."""
    (width, height) = size
    view = facts.view
    least = smallest_size(facts)
    if width < least[0] or height < least[1]:
        return _too_small(size, least, palette)
    in_app = view.setting is Setting.APP
    bare = view.setting is Setting.BARE
    keys, stretches = status.footer(facts.hints, width, palette)
    head = [] if bare else [status.header(facts, width, palette)]
    foot = [] if bare else [status.timeline(facts, width, palette), *([keys] if in_app else [])]
    head += _task(view.brief, width, palette) if view.brief else []
    kept = len(foot) + _rows_for_words(facts, size)
    foot = foot[1:] if view.brief and not view.brief.counts else foot
    asking = status.quiz(facts.asking, width, palette) if facts.asking else []
    words = _words(facts, [segments for segments, _ in asking], width, palette)

    # The towers are placed as if nothing were said, so that no sentence can move them.
    usual = Box(0, len(head), width, height - len(head) - kept)
    boxes = _boxes(facts, usual)
    board = boxes.get(TOWERS, NOWHERE)
    below = [box.y + _LEAST_PANE for name, box in boxes.items() if box.y >= board.y + board.height]
    top = min(usual.y + usual.height, max([board.y + board.height, *below]))
    if view.answer and view.brief:  # two listings are compared, so neither may lose a line
        end_of_the_code = boxes["code"].y + 1 + view.brief.code_lines
        if height - end_of_the_code - len(foot) > _FEWEST_WORDS:
            top = max(top, end_of_the_code)
    words = _shortened(words, len(asking), max(len(asking), height - top - len(foot)))
    if not view.editing:
        words[:0] = [_gap(width, palette)] * (kept - len(foot) - len(words))
    room = usual._replace(height=height - len(head + words + foot))
    if view.editing:  # the editor also has the rows in which nothing is said
        boxes["code"] = boxes["code"]._replace(height=height)
    boxes = {name: box.within(room) for name, box in boxes.items()}
    drawn: dict[str, list[Row]] = {TOWERS: [()] * boxes.get(TOWERS, NOWHERE).height}
    lines = {}
    for name, box in boxes.items():
        if box.height < 2 and name != TOWERS:  # a title alone would say that there is nothing
            drawn[name] = []
        elif name != TOWERS:
            slot = Slot(facts, palette, box.width, box.height - 1)
            lines[name] = stage_named(name, facts).draw(slot)
            first = lines[name][0] if lines[name] else Line(())
            title = (
                "Editing" if view.editing else " · ".join(filter(None, [_TITLES[name], first.note]))
            )
            drawn[name] = [_title(title, first.caret, box.width, palette)]
            if bare and name == view.stage:  # as the towers have no title
                drawn[name] = [centred(box.width, palette.text, (first.note, palette.quiet))]
            drawn[name] += [fitted(line.row, box.width, palette.text) for line in lines[name]]

    rows = [*head, *_assemble(room, boxes, drawn, palette), *words, *foot]
    bar = Box(1, height - 2, status.bar_width(facts, width), 1) if foot[1:] else NOWHERE
    buttons = [(Box(cells.start, height - 1, len(cells), 1), name) for cells, name in stretches]
    for y, (_, choices) in enumerate(asking, height - len(foot) - len(asking)):
        buttons += [(Box(cells.start, y, len(cells), 1), "abc"[index]) for cells, index in choices]
    return Picture(rows, boxes, lines, bar, buttons)


def _task(brief: Brief, width: int, palette: Palette) -> list[Row]:
    rows = 1 if width >= _USUAL_WIDTH else 2
    lines = [*wrapped(brief.task, width - 2, rows), ""][:rows]
    return [row(width, palette.text, (f" {line}", palette.accent)) for line in lines]


def _boxes(facts: Facts, room: Box) -> dict[str, Box]:
    view = facts.view
    if view.editing:
        disks = facts.towers.disks
        disks = _COURSE_DISKS if disks and view.brief else disks  # a run may change them
        return _fitted(arrange_editor(room, disks, _rows_above_the_editor(view)), view)
    panes = {name: stage_named(name, facts).needs(facts) for name in view.panes}
    stage = stage_named(view.stage, facts).needs(facts)
    if view.stage == "tree":
        code_rows = panes["code"].narrow_rows if "code" in panes else 0
        stage = _tree_on_top(stage, facts, room.height - code_rows - 1)
    return _fitted(_arranged(room, view.stage, stage, tuple(panes.items())), view)


def _tree_on_top(tree: Needs, facts: Facts, rows_above_the_code: int) -> Needs:
    """One that is folded seldom fills its rows, so it gives a level to a function that is cut."""
    if TOWERS in facts.state.stages:  # a level for each disk, and for none
        return tree._replace(least=tree.best, most_rows=facts.towers.disks + 1)
    rows_if_whole = 2 * facts.state.extent.call_levels - 1
    if rows_above_the_code < tree.rows < rows_if_whole:
        return tree._replace(rows=_FOLDED_TREE)
    return tree


@lru_cache(maxsize=1)
def _arranged(
    room: Box, name: str, stage: Needs, panes: tuple[tuple[str, Needs], ...]
) -> dict[str, Box]:
    """It is the same from step to step."""
    boxes = arrange(room, name, stage, dict(panes))
    if name in _TITLES:  # its title has the margins of a pane's
        boxes[name] = boxes[name]._replace(x=1, width=boxes[name].width - 2)
    return boxes


def _rows_above_the_editor(view: View) -> int:
    if view.answer:
        return view.answer.count("\n") + 1
    return rows_needed(view.examples) if view.examples else 0


def _fitted(boxes: dict[str, Box], view: View) -> dict[str, Box]:
    """In the course the towers give way to the code. An answer does not."""
    if not view.brief or view.answer:
        return boxes
    return with_room_for_code(boxes, view.brief.code_lines)


def _rows_for_words(facts: Facts, size: tuple[int, int]) -> int:
    """They depend on the mode and the window, and never on what is being said."""
    (width, height) = size
    view = facts.view
    about = facts.game.about
    if view.setting is Setting.BARE:
        return _MOST_WORDS if facts.asking else _FEWEST_WORDS if facts.remark.text else 0
    rows = _FEWEST_WORDS
    has_towers_to_explain = view.lesson and TOWERS in facts.state.stages
    if has_towers_to_explain or view.brief or facts.asking or about.judged.ending:
        rows += 1
    if view.editing or about.judged.sizes or (about.judged.ending and not view.lesson):
        rows += 1
    rows += height >= _TALL
    rows += width < _USUAL_WIDTH
    return min(rows, _MOST_WORDS + 1, max(1, (height - _LEAST_ROOM) // 3))


def _words(facts: Facts, asking: list[Row], width: int, palette: Palette) -> list[Row]:
    """All between the panes and the timeline."""
    if facts.view.setting is Setting.BARE and not (facts.asking or facts.remark.text):
        return []
    is_set_off = "code" in facts.view.panes and TOWERS not in facts.state.stages
    sentence = list(status.sentence(facts.remark, width, palette, is_set_off))
    brief = facts.view.brief
    if brief and brief.warning:
        sentence[:0] = status.sentence(Remark(printable(brief.warning), Tone.BAD), width, palette)
    return [*status.verdicts(facts, width, palette), *sentence, *asking]


def _shortened(words: list[Row], asking: int, most: int) -> list[Row]:
    """A question stays whole, and the sentence above it loses its end."""
    said = len(words) - asking
    return (words[: max(0, min(said, most - asking))] + words[said:])[-most:] if most else []


def _assemble(
    room: Box, boxes: dict[str, Box], drawn: dict[str, list[Row]], palette: Palette
) -> list[Row]:
    rows: list[Row] = [()] * room.height
    filled = [0] * room.height
    for name, box in sorted(boxes.items(), key=lambda item: item[1].x):
        for y, segments in enumerate(drawn[name][: box.height], box.y - room.y):
            rows[y] += _gap(box.x - filled[y], palette) + segments
            filled[y] = box.x + box.width
    return [
        segments + _gap(room.width - x, palette) for segments, x in zip(rows, filled, strict=True)
    ]


@lru_cache(maxsize=32)
def _gap(width: int, palette: Palette) -> Row:
    return (Segment(" " * width, palette.text),) if width else ()


@lru_cache(maxsize=16)
def _title(title: str, caret: int | None, width: int, palette: Palette) -> Row:
    """The caret passes behind the title."""
    rule = row(width, palette.text, ("─" * width, palette.faint))
    if caret is not None:
        rule = overlaid(rule, caret, ("▼", palette.strong))
    return overlaid(rule, 0, (f"{title} ", palette.quiet))
