"""Colours: a theme's few become every ink and text style on the screen."""

from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from rich.color import Color, blend_rgb
from rich.style import Style

# An ink is a colour that Rich can parse, or one of these.
BLANK = ""  # the terminal's own background
PLAIN = "default"  # the terminal's own text colour
# These glyphs stand in for colours where there are none.
SHADE = "░"
ROD = "┃"
BLACK = "#000000"
WHITE = "#ffffff"

Writing = tuple[str, str, bool]  # ink, paper, bold

# Lightness falls steadily from the smallest disk to the largest, and hue runs from yellow to
# blue: the two things that every common kind of colour blindness keeps.
_RAMP = "#ffdb4d", "#ff9f3d", "#f75f68", "#d553c4", "#8552ec", "#2456c4"
_WHITE_NUMBERS_FROM = 0.7  # of the way along the ramp
# An open call's colour goes by its depth. Yellow is kept for repeats, and green for finished work.
_CALLS = "#2456c4", "#7c46e6", "#c238ae", "#f2703a", "#0b7f8f"
_CALLS_IN_SIXTEEN = "blue", "magenta", "red", "cyan"
_CELL = "#4f8fe8"
_CELL_ON_DARK = "#8f9db8"
_TINTS = "#35bdc4", "#f2a33a", "#4f8fe8", "#e86aa6", "#9b7be8", "#e8644f"  # no green, no yellow
_WALL = "#414958"
_WALL_ON_DARK = "#aab2c0"
_WOOD = "#af875f"
_WOOD_ON_DARK = "#8a6038"
# Each pair is two tones, which take turns from row to row so that neighbours stay apart.
_FINISHED = ("#b9e6bd", "#7cca8a")
_FINISHED_ON_DARK = ("#1b5a35", "#2a7d4a")
_COMING = ("#d8dce5", "#b6bfcf")
_COMING_ON_DARK = ("#323b4d", "#4b5873")
_REPEATED = "#ffe27a", "#f0bd2d"
# On dark paper, dimming would turn orange to brown. In 256 colours, only greys can be pale.
_FADED_ON_DARK = "#52618a", "#3c4866"
_GREYS = ("#dadada", "#bcbcbc")
_GREYS_ON_DARK = ("#626262", "#444444")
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


@lru_cache(maxsize=4096)
def pen(ink: str, paper: str, bold: bool = False) -> Style:
    """The one Style for these inks, so that rows compare by identity."""
    if ink == BLANK:
        return Style(color=paper or PLAIN, bgcolor="default", reverse=bool(paper), bold=bold)
    return Style(color=ink, bgcolor=paper or "default", bold=bold)


@lru_cache(maxsize=1024)
def mix(one: str, other: str, share: float) -> str:
    first, second = (Color.parse(colour).get_truecolor() for colour in (one, other))
    return blend_rgb(first, second, share).hex


@lru_cache(maxsize=1024)
def contrast(one: str, other: str) -> float:
    """The contrast of two colours as WCAG defines it, from 1 to 21. Text needs 4.5."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(ink: str) -> float:
    red, green, blue = (
        value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
        for value in Color.parse(ink).get_truecolor().normalized
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


class Palette:
    def __init__(
        self,
        colours: Colours,
        depth: Depth = Depth.MANY,
        ascii_only: bool = False,
        highlights: bool = True,
        shaded: bool = True,
    ):
        self.highlights = highlights  # of code
        self.shaded = shaded and depth is Depth.MANY  # in 256 colours, shades turn to other hues
        self.depth = depth
        self.ascii_only = ascii_only
        self.dark = colours.dark
        paper, ink, accent, dark = colours
        if depth is Depth.MANY:
            ink = ink if dark else mix(ink, BLACK, 0.4)
            accent = mix(accent, WHITE, 0.35) if dark else mix(accent, BLACK, 0.15)
            quiet = mix(paper, ink, 0.7)
            faint = mix(paper, ink, 0.36)
            self.wood = _WOOD_ON_DARK if dark and shaded else _WOOD
            self.band = mix(paper, accent, 0.2 if dark else 0.12)
            good, bad, warm, violet = (
                ("#5fd38d", "#ff7b7b", "#ffc266", "#d7a1f9")
                if dark
                else ("#0b6b35", "#b3172b", "#8a4b00", "#7a1fa2")
            )
        elif depth is Depth.SIXTEEN:
            if paper != BLANK:
                paper, ink = ("black", "bright_white") if dark else ("bright_white", "black")
            accent = "bright_cyan" if dark else "blue"
            quiet = ink
            faint = "bright_black"
            self.wood = faint
            self.band = paper
            good = "green"
            bad = "bright_red" if dark else "red"
            warm = accent
            violet = "magenta"
        else:
            paper = self.band = BLANK
            ink = accent = quiet = faint = good = bad = warm = violet = PLAIN
            self.wood = ROD
        self.paper = paper
        self.ink = ink
        self.faint_ink = faint
        self.good_ink = good
        self.bad_ink = bad
        self.text = pen(ink, paper)
        self.strong = pen(ink, paper, ink != "black")
        self.quiet = pen(quiet, paper)
        self.faint = pen(faint, paper)
        self.accent = pen(accent, paper, True)
        self.chip = pen(*self.lettering(accent))
        self.good = pen(good, paper, True)
        self.bad = pen(bad, paper, True)
        self.number = pen(warm, paper)
        self.keyword = pen(violet, paper)
        self.current = pen(ink, self.band, True) if depth is Depth.MANY else self.accent
        self.waiting = pen(accent, self.band, True)
        self.alarm = pen(*self.lettering(bad))

        self.unvisited = self.faint  # a move on the map that has not been made
        self.bridge = self.number  # a move of the largest disk, on the map
        if self.shaded:
            self.unvisited = pen("#5d6370" if dark else "#9aa5ba", paper)
            self.bridge = self.number if dark else pen("#b85900", paper)

        # Bars of work that is done, to come, or done again: one style for even rows, one for odd.
        self.finished = pen(good, paper), pen(good, paper)
        self.coming = self.repeated = self.text, self.text
        self.idle = self.quiet  # data that is empty, or outside what is being worked on
        if depth is Depth.SIXTEEN:
            self.repeated = pen("black", "bright_yellow"), pen("black", "bright_yellow")
        elif depth is Depth.MANY:
            coming = _COMING_ON_DARK if dark else _COMING
            greys = _GREYS_ON_DARK if dark else _GREYS
            self.finished = _bars(_FINISHED_ON_DARK if dark else _FINISHED)
            self.coming = _bars(coming if shaded else greys)
            self.repeated = _bars(_REPEATED)
            self.idle = pen(quiet, mix(paper, ink, 0.1 if dark else 0.06))

    def disk(self, disk: int, disks: int, dimmed: bool = False, shine: float = 0.0) -> str:
        """The ink of one disk among so many."""
        if self.depth is Depth.NONE:
            return SHADE if dimmed else PLAIN
        if self.depth is Depth.SIXTEEN:
            inks = _SIXTEEN if self.dark else _SIXTEEN_ON_LIGHT
            return SHADE if dimmed else inks[(disk - 1) % len(inks)]
        ink = _along_the_ramp(disk - 1, disks)
        if dimmed:
            return self._faded(ink, disk)
        return mix(ink, WHITE, round(shine, 1)) if shine else ink

    def _faded(self, ink: str, disk: int) -> str:
        """The ink of a disk that takes no part in the present call."""
        if not self.shaded:
            return (_GREYS_ON_DARK if self.dark else _GREYS)[disk % 2]
        return _FADED_ON_DARK[disk % 2] if self.dark else mix(self.paper, ink, 0.42)

    def _call_ink(self, depth: int) -> str:
        if self.depth is Depth.NONE:
            return PLAIN
        inks = _CALLS if self.depth is Depth.MANY else _CALLS_IN_SIXTEEN
        return inks[(depth - 1) % len(inks)]

    def call(self, depth: int) -> Style:
        """The style of a box that stands for an open call, or for the place where it is."""
        return pen(*self.lettering(self._call_ink(depth)))

    def call_name(self, depth: int) -> Style:
        """The style of the names of a call's variables. At depth 0 they are the globals."""
        if not depth:
            return self.text
        ink = self._call_ink(depth)
        if self.depth is Depth.MANY:
            ink = mix(ink, WHITE, 0.45) if self.dark else mix(ink, BLACK, 0.25)
        return pen(ink, self.paper, True)

    def cell(self, depth: int) -> Style:
        """The style of a cell of data: a pale form of the colour of any call that has it."""
        if self.depth is not Depth.MANY:
            return self.strong
        neutral = _CELL_ON_DARK if self.dark else _CELL
        return self._pale(self._call_ink(depth) if depth else neutral, bold=True)

    def tint(self, number: int) -> Style:
        """The style of a grid's cell: 0 is for empty ones, 1 for walls, the rest for values."""
        if self.depth is not Depth.MANY:
            return self.strong if number else self.quiet
        if number == 1:
            return pen(*self.lettering(_WALL_ON_DARK if self.dark else _WALL))
        return self._pale(_TINTS[(number - 2) % len(_TINTS)]) if number else self.idle

    def _pale(self, ink: str, bold: bool = False) -> Style:
        if self.dark:
            return pen(WHITE, mix(self.paper, ink, 0.45), bold)
        return pen(BLACK, mix(self.paper, ink, 0.3), bold)

    def lettering(self, ink: str) -> Writing:
        """The ink, paper and boldness of writing on a coloured ground."""
        if ink == SHADE:
            return self.ink, self.paper, False
        if self.depth is Depth.SIXTEEN:  # where bold would turn black to grey
            return "bright_white" if ink in ("red", "magenta", "blue") else "black", ink, False
        return BLANK if self.depth is Depth.NONE else _contrasting(ink), ink, True


def _contrasting(ink: str) -> str:
    return WHITE if contrast(ink, WHITE) >= 4.5 else BLACK


def _bars(tones: tuple[str, str]) -> tuple[Style, Style]:
    even, odd = (pen(_contrasting(tone), tone) for tone in tones)
    return even, odd


@cache
def _along_the_ramp(index: int, disks: int) -> str:
    """At even steps. When that makes neighbours too alike, they take turns being pale."""
    along = index / max(1, disks - 1)
    stop, share = divmod(along * (len(_RAMP) - 1), 1)
    ink = mix(_RAMP[int(stop)], _RAMP[min(int(stop) + 1, len(_RAMP) - 1)], share)
    return _alternating(ink, along, pale=index % 2 == 0) if disks > 8 else ink


def _alternating(ink: str, along: float, pale: bool) -> str:
    """Both tones keep to one side of the luminance, about 0.18, at which numbers turn white."""
    if along >= _WHITE_NUMBERS_FROM:
        return _with_luminance(ink, 0.135 if pale else 0.06)
    if pale:
        return mix(ink, WHITE, 0.24 + 0.12 * along)
    darker = mix(ink, BLACK, 0.14)
    return darker if _luminance(darker) > 0.22 else _with_luminance(ink, 0.22)


def _with_luminance(ink: str, luminance: float) -> str:
    towards = WHITE if _luminance(ink) < luminance else BLACK
    tones = (mix(ink, towards, step / 40) for step in range(21))
    return min(tones, key=lambda tone: abs(_luminance(tone) - luminance))
