"""The one widget: it shows a Picture, and repaints only the rows that changed."""

from collections.abc import Callable

from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from hanoi_tui.drawing.screen import Picture


class Stage(Widget):
    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[tuple[int, int]], Picture]) -> None:
        super().__init__()
        self._draw = draw
        self.picture = Picture([])
        self._strips: list[Strip] = []

    def on_resize(self, event: events.Resize) -> None:
        self.picture = Picture([])
        self.redraw()

    def redraw(self) -> None:
        width, height = self.size
        old, self.picture = self.picture.rows, self._draw((width, height))
        if len(old) != height:
            self._strips = [Strip(segments, width) for segments in self.picture.rows]
            self.refresh()
            return
        changed = []
        for y, segments in enumerate(self.picture.rows):
            if segments != old[y]:
                self._strips[y] = Strip(segments, width)
                # Whole rows: Rich would remember every segment that a narrower region cuts.
                changed.append(Region(0, y, width, 1))
        if changed:
            self.refresh(*changed)

    def render_lines(self, crop: Region) -> list[Strip]:
        """The rows are final, colours and all, so they skip Textual's styling and filters."""
        if len(self._strips) != self.size.height or self._strips[0].cell_length != self.size.width:
            self.picture = Picture([])
            self.redraw()
        return [strip.crop(crop.x, crop.right) for strip in self._strips[crop.y : crop.bottom]]
