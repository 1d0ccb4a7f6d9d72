"""The few keys that the footer offers in each situation."""

from functools import cache

from hanoi_tui.playback.snapshot import KeyHint
from hanoi_tui.ui.commands import COMMANDS
from hanoi_tui.ui.situation import Situation

_PEGS = "a b c"
# Commands and their labels, most useful first. Twins, such as "previous next", share a label.
_FOOTERS = {
    Situation.WATCH: {
        "toggle": "Play",
        "previous next": "Step",
        "teach": "Teach",
        "learn": "Learn",
        "slower faster": "Speed",
        "go": "Go to",
        "disks": "Disks",
        "panes": "Panes",
        "restart": "Restart",
        "rewind": "Backwards",
        "help": "Help",
        "quit": "Quit",
    },
    Situation.TEACH: {
        "toggle": "Play",
        "into": "Into",
        "over": "Over",
        "line": "Line",
        "into_back": "Back",
        "stage": "",  # it is named after the next one
        "edit": "Edit",
        "out": "Out",
        "predict": "Predict",
        "panes": "Panes",
        "previous next": "Step",
        "go": "Go to",
        "help": "Help",
        "quit": "Quit",
    },
    Situation.HAND: {
        _PEGS: "Move",
        "previous next": "Undo, redo",
        "hint": "Hint",
        "solve": "Solve",
        "restart": "Restart",
        "disks": "Disks",
        "help": "Help",
        "quit": "Quit",
    },
    Situation.HELD: {
        _PEGS: "Drop",
        "cancel": "Put back",
        "hint": "Hint",
        "solve": "Solve",
        "help": "Help",
        "quit": "Quit",
    },
    Situation.WON: {
        _PEGS: "Move",
        "previous next": "Undo, redo",
        "teach": "Teach",
        "learn": "Learn",
        "restart": "Restart",
        "disks": "Disks",
        "help": "Help",
        "quit": "Quit",
    },
    Situation.QUIZ: {
        _PEGS: "Answer",
        "into": "Reveal",
        "cancel": "Leave",
        "stage": "",
        "help": "Help",
        "quit": "Quit",
    },
    Situation.STUCK: {
        "solve": "Play our solution",
        "previous": "Back",
        "restart": "Restart",
        "edit": "Edit",
        "help": "Help",
        "quit": "Quit",
    },
    Situation.EDIT: {
        "run_edited": "Run",
        "line_up line_down": "Move",
        "undo": "Undo",
        "save": "Save",
        "original": "Revert",
        "leave": "Leave",
    },
    Situation.LEARN_EDIT: {
        "run_edited": "Run",
        "edit_hint": "Hint",
        "earlier_hint": "Task",
        "skip": "Skip",
        "undo": "Undo",
        "original": "Start again",
        "leave": "More",
    },
    Situation.LEARN_SORT: {
        "run_edited": "Run",
        "line_up line_down": "Move",
        "cut_line": "Delete",
        "edit_hint": "Hint",
        "undo": "Undo",
        "earlier_hint": "Task",
        "leave": "More",
    },
    Situation.LEARN_HAND: {
        _PEGS: "Move",
        "previous next": "Undo, redo",
        "hint": "Hint",
        "skip": "Skip",
        "restart": "Restart",
        "learn": "Chapters",
        "help": "Help",
        "quit": "Quit",
    },
    Situation.LEARN_QUIZ: {
        _PEGS: "Answer",
        "hint": "Hint",
        "previous": "Back",
        "skip": "Skip",
        "learn": "Chapters",
        "help": "Help",
        "quit": "Quit",
    },
    Situation.LEARN_CODE: {
        "edit": "Edit",
        "run": "Run",
        "hint": "Hint",
        "skip": "Skip",
        "into": "Step",
        "into_back": "Back",
        "line": "Line",
        "learn": "Chapters",
        "earlier_hint": "Task",
        "help": "Help",
        "quit": "Quit",
    },
    Situation.LEARN_COUNT: {
        "solve": "Answer",
        "hint": "Hint",
        "learn": "Chapters",
        "help": "Help",
        "quit": "Quit",
    },
    Situation.LEARN_RUN: {"solve": "Run it", "learn": "Chapters", "help": "Help", "quit": "Quit"},
    Situation.LEARN_READ: {
        "solve": "Go on",
        "previous": "Back",
        "skip": "Skip",
        "learn": "Chapters",
        "help": "Help",
        "quit": "Quit",
    },
    Situation.LEARNED: {
        "solve": "Go on",
        "earlier_hint": "Task",
        "learn": "Chapters",
        "help": "Help",
        "quit": "Quit",
    },
}


@cache
def key_hints(situation: Situation, playing: bool, next_stage: str = "tree") -> tuple[KeyHint, ...]:
    hints = []
    for twins, label in _FOOTERS[situation].items():
        names = twins.split()
        ways = [COMMANDS[name].shown.split() for name in names]
        answering = twins == _PEGS and situation in (Situation.QUIZ, Situation.LEARN_QUIZ)
        shown = [way[-1] if answering else way[0] for way in ways]
        if twins == "toggle":
            label = "Pause" if playing else "Play "
        if twins == "stage":
            label = next_stage.title()
        if twins == _PEGS:
            hints.append(KeyHint(" ".join(shown), label, ""))
        else:
            hints.append(KeyHint(_together(shown), label, names[-1]))
    return tuple(hints)


def _together(shown: list[str]) -> str:
    """Twins name their modifier once."""
    first, *others = shown
    if len(first) == 1:
        return "".join(shown)
    return "/".join([first, *(other.rpartition("+")[2] for other in others)])
