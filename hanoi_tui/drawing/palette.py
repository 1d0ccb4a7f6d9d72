"""Colours: a theme's few become every ink and text style on the screen."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from rich.color import Color, blend_rgb
from rich.style import Style

# An ink is a colour that Rich can parse, or one of these.
BLANK = ""  # the terminal's own background
PLAIN = "default"  # the terminal's own text colour
SHADE, ROD = "░", "┃"  # glyphs that stand in for colours where there are none

# Lightness falls steadily from the smallest disk to the largest, and hue runs from yellow to
# blue: the two things that every common kind of colour blindness keeps.
_RAMP_ON_DARK = ("#ffe066", "#ffa94d", "#f76f72", "#d863c4", "#7f4fe0", "#27479e")
_RAMP_ON_LIGHT = ("#f0b400", "#ee7d1f", "#dc4458", "#a52c96", "#5b2fb0", "#172a80")
_SIXTEEN = ("bright_yellow", "red", "bright_cyan", "magenta", "bright_green", "bright_blue")
_SIXTEEN_ON_LIGHT = ("yellow", "red", "cyan", "magenta", "green", "blue")


class Depth(Enum):
    """How many colours there are."""

    NONE = auto()
    SIXTEEN = auto()
    MANY = auto()


class Colours(NamedTuple):
    """What a theme provides."""

    paper: str
    ink: str
    accent: str
    dark: bool


@lru_cache(maxsize=1024)
def pen(ink: str, paper: str, bold: bool = False) -> Style:
    """The one Style for these inks, so that rows compare by identity."""
    if ink == BLANK:
        return Style(color=paper or PLAIN, bgcolor="default", reverse=bool(paper), bold=bold)
    return Style(color=ink, bgcolor=paper or "default", bold=bold)


@lru_cache(maxsize=1024)
def mix(one: str, other: str, share: float) -> str:
    first, second = (Color.parse(colour).get_truecolor() for colour in (one, other))
    return blend_rgb(first, second, share).hex


class Palette:
    def __init__(
        self,
        colours: Colours,
        depth: Depth = Depth.MANY,
        ascii_only: bool = False,
        highlights: bool = True,
    ):
        self.highlights = highlights  # of code
        self.depth, self.ascii_only, self.dark = depth, ascii_only, colours.dark
        paper, ink, accent, dark = colours
        if depth is Depth.MANY:
            ink = ink if dark else mix(ink, "#000000", 0.4)
            accent = mix(accent, "#ffffff", 0.35) if dark else mix(accent, "#000000", 0.15)
            quiet, faint = mix(paper, ink, 0.66), mix(paper, ink, 0.36)
            self.peg, self.band = mix(paper, ink, 0.3), mix(paper, accent, 0.2)
            good, bad, warm, violet = (
                ("#5fd38d", "#ff7b7b", "#ffc266", "#d7a1f9")
                if dark
                else ("#0b6b35", "#b3172b", "#8a4b00", "#7a1fa2")
            )
        elif depth is Depth.SIXTEEN:
            if paper != BLANK:
                paper, ink = ("black", "bright_white") if dark else ("bright_white", "black")
            accent, quiet, faint = "bright_cyan" if dark else "blue", ink, "bright_black"
            self.peg, self.band = faint, paper
            good, bad, warm, violet = "green", "bright_red" if dark else "red", accent, "magenta"
        else:
            paper = self.band = BLANK
            ink = accent = quiet = faint = good = bad = warm = violet = PLAIN
            self.peg = ROD
        self.paper, self.ink, self.accent_ink, self.faint_ink = paper, ink, accent, faint
        self.good_ink, self.bad_ink = good, bad
        self.text, self.strong = pen(ink, paper), pen(ink, paper, ink != "black")
        self.quiet, self.faint = pen(quiet, paper), pen(faint, paper)
        self.accent, self.chip = pen(accent, paper, True), pen(*self.lettering(accent))
        self.good, self.bad = pen(good, paper, True), pen(bad, paper, True)
        self.number, self.keyword = pen(warm, paper), pen(violet, paper)
        self.current = pen(ink, self.band, True) if depth is Depth.MANY else self.accent
        self.waiting, self.alarm = pen(accent, self.band, True), pen(*self.lettering(bad))
        self._quiet = quiet
        self._disk_inks: dict[int, list[str]] = {}

    def disk(self, disk: int, disks: int, dimmed: bool = False, shine: float = 0.0) -> str:
        """The ink of one disk among so many."""
        if self.depth is Depth.NONE:
            return SHADE if dimmed else PLAIN
        if self.depth is Depth.SIXTEEN:
            inks = _SIXTEEN if self.dark else _SIXTEEN_ON_LIGHT
            return SHADE if dimmed else inks[(disk - 1) % len(inks)]
        if disks not in self._disk_inks:
            self._disk_inks[disks] = _spread(_RAMP_ON_DARK if self.dark else _RAMP_ON_LIGHT, disks)
        ink = self._disk_inks[disks][disk - 1]
        return mix(ink, "#ffffff", round(shine, 1)) if shine else ink

    def ghost(self, ink: str, share: float = 0.18) -> str:
        """The inside of a thing that keeps its colour only at its edges."""
        return mix(self.paper, ink, share)

    def bar(self, disk: int, disks: int, state: int) -> Style:
        """Of a call that is coming (0), open (1) or finished (2). Disk 0 is no disk."""
        if state != 1 and self.depth is not Depth.MANY:
            return self.text if state else self.faint
        ink = self.disk(disk, disks) if disk else self.accent_ink
        if state == 1:
            return pen(*self.lettering(ink))
        if state == 2:
            return pen(self.legible(ink), self.ghost(ink))
        return pen(self._quiet, self.ghost(ink, 0.12))

    def legible(self, ink: str) -> str:
        """Still its colour, but fit for writing on the paper."""
        return mix(ink, self.ink, 0.1 if self.dark == (_contrasting(ink) == "#000000") else 0.35)

    def lettering(self, ink: str) -> tuple[str, str, bool]:
        """The ink, paper and boldness of writing on a coloured ground."""
        if ink == SHADE:
            return self.ink, self.paper, False
        if self.depth is Depth.SIXTEEN:  # where bold would turn black to grey
            return "bright_white" if ink in ("red", "magenta", "blue") else "black", ink, False
        return BLANK if self.depth is Depth.NONE else _contrasting(ink), ink, True


@lru_cache(maxsize=256)
def _contrasting(ink: str) -> str:
    red, green, blue = Color.parse(ink).get_truecolor()
    return "#000000" if 0.3 * red + 0.59 * green + 0.11 * blue > 135 else "#ffffff"


def _spread(ramp: tuple[str, ...], disks: int) -> list[str]:
    """Evenly along the ramp. When that makes neighbours too alike, they take turns being pale."""
    inks = []
    for index in range(disks):
        stop, share = divmod(index * (len(ramp) - 1) / max(1, disks - 1), 1)
        ink = mix(ramp[int(stop)], ramp[min(int(stop) + 1, len(ramp) - 1)], share)
        if disks > len(ramp):
            ink = mix(ink, "#000000", 0.12) if index % 2 else mix(ink, "#ffffff", 0.24)
        inks.append(ink)
    return inks
