"""The widget that shows a Picture. It writes only what changed, and only as fast as the link."""

from collections.abc import Callable
from functools import lru_cache
from itertools import compress, count
from operator import ne
from typing import Protocol

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS
from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from hanoi_tui.drawing.palette import Palette
from hanoi_tui.drawing.rows import Row
from hanoi_tui.drawing.screen import Picture, with_scene

_RETRY_SECONDS = 0.004


class Link(Protocol):
    """A terminal that can be written to directly, at half the cost of going through Textual."""

    @property
    def behind(self) -> bool: ...

    def paint(self, frame: str) -> None: ...


class Stage(Widget):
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
        self.in_front = self.screen.is_active
        self.picture = self._draw(size)
        if size != self._size_shown:
            self._shown, self._size_shown = self.picture.rows, size
            self.refresh()
        elif not self._waiting:
            self._show()

    def fly(self, progress: float, palette: Palette) -> None:
        """Redraw when nothing has changed but the progress of what is in flight."""
        scene = self.picture.scene
        if scene and scene.flight:
            scene = scene._replace(flight=scene.flight._replace(progress=progress))
            self.picture = with_scene(self.picture, scene, palette)
            if not self._waiting:
                self._show()

    def _show(self) -> None:
        self._waiting = bool(self.link and self.link.behind)
        if self._waiting:
            self.set_timer(_RETRY_SECONDS, self._show)
            return
        old, new = self._shown, self.picture.rows
        changed = list(compress(count(), map(ne, old, new)))
        self._shown = new
        if not changed:
            return
        if self.link and self.in_front and not self.covered:
            self.link.paint("".join([_repaint(y, old[y], new[y], self._colours) for y in changed]))
        else:  # something lies over it, which only Textual knows how to keep
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        """The rows are final, colours and all, so they skip Textual's styling and filters."""
        if self.size != self._size_shown:
            self.redraw()
        rows = self._shown[crop.y : crop.bottom]
        return [Strip(row, self.size.width).crop(crop.x, crop.right) for row in rows]


def _repaint(y: int, old: Row, new: Row, colours: ColorSystem) -> str:
    """From the first segment that differs to the last."""
    start, end, most = 0, len(new), min(len(old), len(new)) - 1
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
