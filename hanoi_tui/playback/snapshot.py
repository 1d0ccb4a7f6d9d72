"""All that drawing is told: one instant, frozen."""

from fractions import Fraction
from typing import NamedTuple

from hanoi_tui.playback.view import Remark, View
from hanoi_tui.puzzle.rules import Move, Peg, Towers, Transfer
from hanoi_tui.timeline.about import Quotes
from hanoi_tui.timeline.game import Game
from hanoi_tui.timeline.timeline import CodeState, Moment, Timeline

# A flight's progress when the lift is over, and when the glide is.
LIFTED = 0.3
GLIDED = 0.7


class Flight(NamedTuple):
    """A disk or a sub-tower on its way from where it stood `before`."""

    before: Towers
    transfer: Transfer
    seconds: float = 0.0
    progress: float = 0.0
    moves: tuple[int, int] = (0, 0)  # the first and last move that it stands for


class Block(NamedTuple):
    """The top disks of a peg, shown as one thing."""

    size: int
    peg: Peg
    caption: str
    opening: float = 1.0


class Scene(NamedTuple):
    """The board."""

    towers: Towers  # during a flight, as they stood before it
    names: tuple[str, ...]
    roles: tuple[str, ...] = ("", "", "")
    lit: int | None = None  # larger disks are dimmed
    flight: Flight | None = None
    block: Block | None = None
    welcoming: frozenset[Peg] | None = None  # the pegs that can take a held disk
    refusing: Peg | None = None  # the peg on which a disk cannot land
    finish: float | None = None  # progress of the celebration

    def refusing_move(self, move: Move, progress: float = 1.0) -> "Scene":
        """The disk of an illegal move hangs over the peg where it cannot land."""
        disk, source, target = move
        if not self.towers[source] or disk != self.towers.top(source):
            return self._replace(refusing=source)
        hovering = Flight(self.towers, Transfer(1, source, target), progress=GLIDED * progress)
        return self._replace(flight=hovering, refusing=target)


class Asking(NamedTuple):
    """A question, without its answer."""

    text: str
    choices: tuple[str, ...]
    tally: str


class KeyHint(NamedTuple):
    key: str
    label: str
    command: str


class Facts(NamedTuple):
    """Everything but the board. It changes with a step, and not with every frame."""

    view: View
    game: Game
    part: Timeline
    moment: Moment
    state: CodeState
    towers: Towers
    direction: int
    speed: Fraction
    solved: bool
    total: int  # the moves that the counter shows
    last_listed: int  # the last move that may be shown
    last_step_shown: int
    quotes: Quotes
    code: str
    notice: str
    remark: Remark
    asking: Asking | None
    hints: tuple[KeyHint, ...]

    @property
    def next_stage(self) -> str:
        """The one that Tab would put on top."""
        stages = self.state.stages
        following = stages[stages.index(self.state.on_top(self.view.stage)) + 1 :]
        return (following or stages)[0]


class Snapshot(NamedTuple):
    scene: Scene
    facts: Facts
