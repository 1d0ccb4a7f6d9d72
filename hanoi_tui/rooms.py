"""Which rooms are there. The visualizer works without them, and then does not offer them."""

from importlib.util import find_spec

HAS_PROGRAMS = bool(find_spec("hanoi_tui.programs"))
HAS_COURSE = HAS_PROGRAMS and bool(find_spec("hanoi_tui.course"))
HAS_MARKING = HAS_PROGRAMS and bool(find_spec("hanoi_tui.marking"))
