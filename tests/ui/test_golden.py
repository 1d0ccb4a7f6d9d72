"""Whole screens, styles included, reached by real keys. To renew them: pytest --renew."""

import asyncio
import shlex
from pathlib import Path

import pytest

from tests.driving import launched, rest

GOLDEN = Path(__file__).parent / "golden"
SMALL, MEDIUM, LARGE = (80, 24), (120, 40), (200, 60)

# Name: command line, keys, size.
SCREENS = {
    "watch": ("5 --paused", "right right right", SMALL),
    "watch-16": ("16 --at 21000 --paused", "", SMALL),
    "watch-64": ("64 --paused", "g 3 3 percent_sign enter", SMALL),
    "watch-solved": ("3 --paused", "end", SMALL),
    "watch-wide": ("7 --paused", "g 4 0 enter", MEDIUM),
    "watch-ascii": ("5 --paused --ascii", "right right right", SMALL),
    "watch-smallest": ("3 --paused", "right", (40, 12)),
    "teach": ("teach", "", SMALL),
    "teach-free": ("teach", "s s", SMALL),
    "teach-cover": ("teach", "n n s", SMALL),
    "teach-returned": ("teach", "s n", SMALL),
    "teach-light": ("teach 5 --theme light --at 11", "", SMALL),
    "teach-java": ("teach --lang java --at 3", "", SMALL),
    "teach-gather": ("teach --start CABA", "s s", SMALL),
    "teach-counting": ("teach 64 --panes code,counting", "right right right right", SMALL),
    "teach-tree": ("teach 4 --panes tree --at 11", "", SMALL),
    "teach-wide": ("teach 5 --at 11", "", MEDIUM),
    "teach-ascii": ("teach 4 --at 11 --ascii --panes all", "", MEDIUM),
    "every-pane": ("teach 64 --at 37% --panes all", "", LARGE),
    "quiz-call": ("teach 3", "p", SMALL),
    "quiz-answered": ("teach 3 --panes all", "p 1 2 3", MEDIUM),
    "play": ("play", "", SMALL),
    "play-held": ("play 4", "a c a", SMALL),
    "play-refused": ("play", "a c a c", SMALL),
    "play-detour": ("play", "a b h", MEDIUM),
    "replay-fault": (
        "replay tests/samples/outputs/bug-second-call-wrong.txt --paused",
        "end",
        SMALL,
    ),
    "run-wrong": ("run swapped-arguments", "end", SMALL),
    "run-endless": ("run no-base-case", "end", SMALL),
    "run-chinese": ("run tests/samples/programs/chinese.py", "s s", SMALL),
    "editing": ("teach", "n e alt+down", SMALL),
    "editing-light": ("teach --theme light", "e", MEDIUM),
    "run-loop": ("run iterative", "s s s", SMALL),
    "teach-map": ("teach 3 --panes map --at 4", "", SMALL),
    "run-tree": ("run swapped-arguments --disks 4 --panes tree", "end", SMALL),
    "learn-play": ("learn", "enter enter enter enter enter a c", SMALL),
    "learn-think-big": ("learn 2", "enter enter enter enter a b a", SMALL),
    "learn-trace": ("learn 3", "enter " * 13 + "h", SMALL),
    "learn-example": ("learn 3", "enter enter", SMALL),
    "fibonacci": ("teach fibonacci --step 24", "j", SMALL),
    "stage-row": ("teach binary-search", "s j j j", SMALL),
    "stage-grid": ("teach maze --step 14", "", SMALL),
    "stage-tree": ("teach tree-sum --step 31", "", SMALL),
    "stage-chain": ("teach tests/samples/recursions/linked_list.py", "s s s s j j", SMALL),
    "stage-call-tree": ("teach fibonacci --step 17", "", MEDIUM),
    "learn-assemble": ("learn 4", "f1", SMALL),
    "learn-count": ("learn 7", "enter enter enter enter 1 4 enter", SMALL),
    "learn-chapters": ("learn", "l", SMALL),
    "help": ("teach", "question_mark", SMALL),
    "go-refused": ("5 --paused", "g 9 9 enter", SMALL),
    "panes": ("teach", "v", SMALL),
    "palette": ("5 --paused", "ctrl+p t h e", SMALL),
}


def written_out(strips):
    """The text, then a letter for each cell's style, then what the letters mean."""
    letters, text, looks = {}, [], []
    for strip in strips:
        text.append(strip.text.rstrip())
        looks.append("")
        for segment in strip:
            style = segment.style
            inks = [colour and colour.name for colour in (style.color, style.bgcolor)]
            key = (
                "{} on {}".format(*inks)
                + " bold" * bool(style.bold)
                + " reverse" * bool(style.reverse)
            )
            letter = letters.setdefault(key, chr(0x61 + len(letters) + 0x9F * (len(letters) > 25)))
            looks[-1] += letter * segment.cell_length
    legend = [f"{letter} {style}" for style, letter in letters.items()]
    return "\n".join([*text, "", *looks, "", *legend, ""])


@pytest.mark.parametrize("name", SCREENS)
def test_the_screen(name, request, monkeypatch):
    command, keys, size = SCREENS[name]
    monkeypatch.chdir(GOLDEN.parents[2])
    monkeypatch.setattr("hanoi_tui.playback.quiz.getrandbits", lambda bits: 7)

    async def look():
        async with launched(shlex.split(command), size) as pilot:
            for key in keys.split():
                await pilot.press(key)
                await rest(pilot)
            return written_out(pilot.app.screen._compositor.render_strips())

    seen, path = asyncio.run(look()), GOLDEN / f"{name}.txt"
    if request.config.getoption("--renew"):
        path.write_text(seen, "utf-8", newline="\n")
    assert seen == path.read_text("utf-8")


def test_no_golden_screen_is_left_over():
    assert {path.stem for path in GOLDEN.iterdir()} <= set(SCREENS)
