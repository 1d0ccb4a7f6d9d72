"""The widget that shows a Picture. It writes only what changed, and only as fast as the link."""

from collections import deque
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, Protocol

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS
from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.screen import Picture, with_scene
from hanoi_tui.drawing.text_rows import Row
from hanoi_tui.playback.snapshot import Flight
from hanoi_tui.playback.speeds import FRAME_RATE

_RETRY_SECONDS = 0.004
_FRAMES_AHEAD = 14


class Link(Protocol):
    """A terminal that can be written to directly, at half the cost of going through Textual."""

    @property
    def behind(self) -> bool: ...

    def paint(self, frame: str) -> None: ...


class _FrameAhead(NamedTuple):
    """Of a flight, drawn before it is due."""

    progress: float
    picture: Picture
    before: list[Row]
    changes: str  # from those rows


class Display(Widget):
    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[tuple[int, int]], Picture]) -> None:
        super().__init__()
        self._draw = draw
        self.link: Link | None = None
        self.covered = False  # by the editor
        self.in_front = True  # of every dialog
        self.picture = Picture([])
        self._shown: list[Row] = []
        self._size_shown = 0, 0
        self._waiting = False
        self._ahead: deque[_FrameAhead] = deque()

    @property
    def editing(self) -> bool:
        """Keys go to the editor: it is open, and no dialog lies over it."""
        return self.covered and self.is_attached and self.screen.is_active

    def on_mount(self) -> None:
        self._colours = COLOR_SYSTEMS.get(
            self.app.console.color_system or "", ColorSystem.TRUECOLOR
        )

    def on_resize(self, event: events.Resize) -> None:
        self.redraw()

    def redraw(self) -> None:
        size = self.size
        self._ahead.clear()
        self.in_front = self.screen.is_active
        self.picture = self._draw(size)
        if size != self._size_shown:
            self._shown = self.picture.rows
            self._size_shown = size
            self.refresh()
        elif not self._waiting:
            self._show()

    def fly(self, flight: Flight, palette: Palette) -> None:
        """Redraw when nothing has changed but the progress of what is in flight.

        A processor that has just slept is slow, so it draws several frames each time it warms up.
        """
        scene = self.picture.scene
        stride = 1 / (FRAME_RATE * flight.seconds)
        if not scene or not scene.flight:
            return
        while self._ahead and self._ahead[0].progress < flight.progress - stride / 2:
            self._ahead.popleft()
        picture = self.picture
        for count in range(0 if self._ahead else _FRAMES_AHEAD):
            if (progress := flight.progress + count * stride) < 1:
                later = scene._replace(flight=scene.flight._replace(progress=progress))
                before = picture.rows
                picture = with_scene(picture, later, palette)
                changes = _changes(before, picture.rows, self._colours)
                self._ahead.append(_FrameAhead(progress, picture, before, changes))
        frame = self._ahead.popleft()
        self.picture = frame.picture
        if not self._waiting:
            self._show(frame.changes if frame.before is self._shown else None)

    def _show(self, changes: str | None = None) -> None:
        self._waiting = bool(self.link and self.link.behind)
        if self._waiting:
            self.set_timer(_RETRY_SECONDS, self._show)
            return
        old = self._shown
        new = self.picture.rows
        self._shown = new
        if not self.link or not self.in_front or self.covered:
            # Something lies over it, which only Textual knows how to keep.
            for y in _changed(old, new):
                self.refresh(Region(0, y, self.size.width, 1))
        elif changes := changes or _changes(old, new, self._colours):
            self.link.paint(changes)

    def render_lines(self, crop: Region) -> list[Strip]:
        """The rows are final, colours and all, so they skip Textual's styling and filters."""
        if self.size != self._size_shown:
            self.redraw()
        rows = self._shown[crop.y : crop.bottom]
        return [Strip(row, self.size.width).crop(crop.x, crop.right) for row in rows]


def _changed(old: list[Row], new: list[Row]) -> list[int]:
    return [y for y, segments in enumerate(new) if segments != old[y]]


def _changes(old: list[Row], new: list[Row], colours: ColorSystem) -> str:
    return "".join([_repaint(y, old[y], new[y], colours) for y in _changed(old, new)])


def _repaint(y: int, old: Row, new: Row, colours: ColorSystem) -> str:
    """What to send to redraw a row, from the first segment that differs to the last."""
    start = 0
    end = len(new)
    most = min(len(old), len(new)) - 1
    while start < most and old[start] == new[start]:
        start += 1
    while len(new) - end < most - start and old[end - len(new) - 1] == new[end - 1]:
        end -= 1
    x = cell_len("".join([segment.text for segment in new[:start]]))
    return f"\x1b[{y + 1};{x + 1}H" + "".join([_coded(part, colours) for part in new[start:end]])


@lru_cache(maxsize=8192)
def _coded(segment: Segment, colours: ColorSystem) -> str:
    return (
        segment.style.render(segment.text, color_system=colours) if segment.style else segment.text
    )
