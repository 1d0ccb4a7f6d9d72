"""No key, save or full disk loses what somebody wrote."""

import errno
import json
import os
import sys
import tempfile
from contextlib import contextmanager
from importlib.util import decode_source
from pathlib import Path
from random import Random
from threading import Event

import pytest
from filelock import FileLock
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from hanoi_tui.course.progress import Progress
from hanoi_tui.playback import hand
from hanoi_tui.programs import recovery
from hanoi_tui.programs.draft import Draft
from hanoi_tui.puzzle.rules import Peg
from hanoi_tui.storage import write_whole
from hanoi_tui.timeline.solver_code import SOLVER, as_a_program
from tests.driving import asynchronous, eventually, launched, rest, shown, until
from tests.ui.editing.typing_ahead import burst, threads_have_ended

PROGRAM = as_a_program(3)
AWKWARD = (
    b"# \x0c \xc2\x85 \xe2\x80\xa8 \x1b[2J\r\n\x0c\n" + PROGRAM.encode() + b"x = '\x1c'\r# end"
)
KEYS = [
    *"a(#: é漢",
    *["enter"] * 4,
    *("tab", "shift+tab", "backspace", "delete", "ctrl+k", "ctrl+w", "ctrl+x", "ctrl+v"),
    *("up", "down", "left", "right", "home", "end", "pagedown", "pageup", "f7"),
    *("shift+up", "shift+down", "shift+end", "ctrl+u", "ctrl+d", "ctrl+z", "ctrl+y", "ctrl+o"),
]
posix = pytest.mark.skipif(sys.platform == "win32", reason="links, modes and limits differ there")


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def text_of(pilot):
    return pilot.app.program.draft.text


def no_space(*_, **__):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize("size", [(40, 12), (80, 24)])
@asynchronous
async def test_any_edits_and_then_undo_give_back_the_same_bytes(size):
    Path("a.py").write_bytes(AWKWARD)
    async with launched(["teach", "a.py"], size) as pilot:
        await pilot.press("e")
        chance, editor = Random(size[0]), pilot.app.focused
        for _ in range(3):
            for _ in range(10):
                for key in chance.choices(KEYS, k=7):
                    burst(pilot, key, *["e"] * (key == "ctrl+o"))
                if chance.random() < 0.7:
                    pilot.app.post_message(events.Paste("x\r\n\x0c\u2028y\r" * chance.randrange(9)))
                await pilot.pause()
                assert "\x1b" not in shown(pilot)
            assert editor.history.undo_stack
            burst(pilot, *["ctrl+z"] * len(editor.history.undo_stack), "ctrl+s")
            await until(pilot, "Saved")
            assert Path("a.py").read_bytes() == AWKWARD


@asynchronous
async def test_undo_after_the_text_has_outgrown_its_box():
    async with launched(["learn", "6"]) as pilot:
        await pilot.press(*["enter"] * 12, *["ctrl+z"] * 12)
        assert text_of(pilot) == "def hanoi(n, source, spare, target):\n    "


@asynchronous
async def test_an_edit_leaves_every_other_line_its_bytes():
    Path("a.py").write_bytes(AWKWARD)
    async with launched(["teach", "a.py"]) as pilot:
        await pilot.press("e", *["pagedown"] * 3, "end", "!", "ctrl+s")
    assert Path("a.py").read_bytes() == AWKWARD + b"!"


@given(
    st.lists(st.tuples(st.text("a\x0cé", max_size=3), st.sampled_from(["\n", "\r\n"]))),
    st.integers(0, 9),
)
def test_a_line_put_in_changes_no_other(lines, at):
    pieces = [(text + end).encode() for text, end in lines]
    Path("a.py").write_bytes(data := b"".join(pieces))
    draft = Draft(decode_source(data), Path("a.py").absolute(), data)
    texts = [f"{text}\n" for text, _ in lines]
    draft.text = "".join([*texts[:at], "new\n", *texts[at:]])
    draft.save(draft.file)
    saved = Path("a.py").read_bytes().splitlines(keepends=True)
    assert [line for line in saved if not line.startswith(b"new")] == pieces


@pytest.mark.parametrize("step", ["    ", "  ", "\t"])
@asynchronous
async def test_tab_indents_all_the_selected_lines_in_the_files_own_way(step):
    Path("a.py").write_text(text := PROGRAM.replace("    ", step))
    lines = text.split("\n")
    async with launched(["teach", "a.py"]) as pilot:
        await pilot.press("e", "down", "home", "home", *["shift+down"] * 2, "tab", "tab")
        deeper = [2 * step + line for line in lines[1:3]]
        assert text_of(pilot).split("\n") == [lines[0], *deeper, *lines[3:]]
        await pilot.press("shift+tab", "shift+tab")
        assert (text_of(pilot), "mixed" in shown(pilot)) == (text, False)


@asynchronous
async def test_mixed_tabs_and_spaces_are_pointed_out():
    Path("a.py").write_text(PROGRAM.replace("    print", "\tprint"))
    async with launched(["teach", "a.py"]) as pilot:
        await pilot.press("e")
        await until(pilot, "tabs and spaces are mixed")


@pytest.mark.parametrize(("up", "down"), [("ctrl+u", "ctrl+d"), ("alt+up", "alt+down")])
@asynchronous
async def test_a_line_moves_but_not_past_either_end(up, down):
    Path("a.py").write_text("a = 1\nb = 2\nc = 3")
    async with launched(["teach", "a.py"]) as pilot:
        await pilot.press("e", "pageup", up)
        await until(pilot, "Ctrl+U/D Move")
        assert text_of(pilot) == "a = 1\nb = 2\nc = 3"
        await pilot.press(down, down, down, down, up)
        assert text_of(pilot) == "b = 2\na = 1\nc = 3"


@pytest.mark.parametrize("theirs", [b"# \xff\xfe\n", b"# theirs\n"])
@asynchronous
async def test_a_save_during_the_first_run_is_not_overwritten_even_if_no_text(theirs, monkeypatch):
    # Had the timer seen their text before our edit, the app would rightly have loaded it.
    monkeypatch.setattr("hanoi_tui.ui.app._WATCH_SECONDS", 3600)
    Path("a.py").write_text(f"{PROGRAM}open(__file__, 'wb').write({theirs!r})\n")
    async with launched(["teach", "a.py"]) as pilot:
        await eventually(lambda: Path("a.py").read_bytes() == theirs)
        if not theirs.isascii():
            pilot.app.workshop.watch_the_file()
        await pilot.press("e", "#", "ctrl+s")
        await until(pilot, "a.py has changed on disk")
    assert Path("a.py").read_bytes() == theirs


@posix
@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("new", [b"less", b"rather more than before"])
def test_a_save_keeps_links_and_the_mode(link, new):
    Path("real").write_bytes(b"as it was")
    Path("real").chmod(0o751)
    link("real", "link")
    write_whole(Path("link"), [new])
    assert (Path("real").read_bytes(), os.path.samefile("real", "link")) == (new, True)
    assert Path("real").stat().st_mode & 0o777 == 0o751


@pytest.fixture
def little_room():
    """No file can grow past 100 bytes, for as long as the context lasts."""
    import resource

    @contextmanager
    def limited():
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)

    return limited


@posix
def test_a_full_disk_spoils_no_file_and_cuts_no_recovery_short(little_room, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in "alone", "linked":
        Path(name).write_bytes(b"old")
    os.link("linked", "link")
    with little_room():
        for name in "alone", "linked":
            with pytest.raises(OSError, match="too large"):
                write_whole(Path(name), [b"x" * 999])
        keeper, edits = recovery.Keeper(), recovery.Edits(PROGRAM)
        assert not keeper.keep([edits])
    assert keeper.whereabouts(edits).endswith(PROGRAM)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"] * 3


@pytest.mark.parametrize("name", ["~nobody-at-all/a.py", "a" * 150 + "é" * 45 + "漢", "a\0b"])
@asynchronous
async def test_a_name_that_will_not_do_costs_one_line(name):
    async with launched(["teach"]) as pilot:
        await pilot.press("e", "#", "ctrl+s")
        pilot.app.focused.value = name * 2 if name[-1] == "漢" else name
        await pilot.press("enter")
        refusals = "There is no folder", "It is not saved"
        await eventually(lambda: any(words in shown(pilot) for words in refusals))
        assert text_of(pilot).startswith("#")


@asynchronous
async def test_with_no_temporary_space_the_editor_still_works(monkeypatch):
    async with launched(["teach"]) as pilot:
        monkeypatch.setattr(tempfile, "mkdtemp", no_space)
        await pilot.press("e", "#", "enter", "f5")
        await until(pilot, "It cannot be run: No space left")
        assert text_of(pilot).startswith("#")


@asynchronous
async def test_half_a_character_in_the_progress_file():
    Progress().note("write", {"code": "# a\ud83d\r\n# b"})
    async with launched(["learn", "write"]) as pilot:
        assert text_of(pilot) == "# a?\n# b"
        await pilot.press("f5")
        await until(pilot, "there is no function")


@asynchronous
async def test_the_answer_stands_above_the_students_code_which_outlasts_a_restart():
    async with launched(["learn", "write"]) as pilot:
        await pilot.press(*"# mine", *["f1"] * 5)
        for line in "# mine", *SOLVER.splitlines():
            await until(pilot, line)
        assert pilot.app.last_words() == []
    async with launched(["learn"]) as pilot:
        await until(pilot, "# mine")


@pytest.mark.parametrize("trouble", ["No space left", "another window has locked it"])
@asynchronous
async def test_what_could_not_be_written_is_written_later(trouble, monkeypatch):
    monkeypatch.setattr("hanoi_tui.ui.app._KEEP_SECONDS", 0.05)
    async with launched(["learn", "write"]) as pilot:
        path = Progress().path
        with monkeypatch.context() as meanwhile:
            lock = FileLock(f"{path}.lock")
            if "lock" in trouble:
                lock.acquire()
            else:
                meanwhile.setattr("hanoi_tui.course.progress.write_whole", no_space)
            await pilot.press(*"# mine")
            await until(pilot, trouble)
            await pilot.press("escape", "l", "2", *["enter"] * 5, *"abacbc", "l", *"leave", "enter")
            lock.release()
        await eventually(lambda: Progress().of("think-block").get("done") == "alone")
    assert json.loads(path.read_bytes())["exercises"]["write"]["code"].endswith("# mine")


@asynchronous
async def test_course_code_that_is_never_written_is_rescued(monkeypatch):
    monkeypatch.setattr("hanoi_tui.course.progress.write_whole", no_space)
    async with launched(["learn", "write"]) as pilot:
        await pilot.press(*"# mine")
        warning, where = pilot.app.last_words()
    [rescued] = [kept.path for kept in recovery.waiting()]
    assert ("not saved" in warning, str(rescued) in where) == (True, True)
    assert rescued.read_text().endswith("# mine")


@asynchronous
async def test_drawing_changes_nothing():
    async with launched(["learn", "2"]) as pilot:
        await pilot.press(*["enter"] * 4)
        app, before = pilot.app, Progress().path.read_bytes()
        for letter in "ABACBC":
            hand.touch(app.player, Peg[letter])
        app.draw((80, 24))
        assert (app.mode.tutor.done, Progress().path.read_bytes()) == (False, before)
        app.react()
        assert Progress().of("think-block")["done"] == "alone"


@asynchronous
async def test_a_revealed_answer_counts_as_help():
    async with launched(["learn", "trace"]) as pilot:
        await pilot.press(*["enter"] * 13, "s")
        assert Progress().of("trace")["helped"]


@asynchronous
async def test_only_the_latest_run_counts():
    async with launched(["teach"]) as pilot:
        runs, slow, results = pilot.app.workshop.runner, Event(), []
        runs.start(lambda runner: slow.wait(60) and "stale", results.append)
        runs.start(lambda runner: "latest", results.append)
        slow.set()
        await eventually(threads_have_ended)
        await pilot.pause()
    assert results == ["latest"]


@asynchronous
async def test_after_a_failure_at_another_size_the_next_run_is_for_the_disks_that_were_set():
    Path("a.py").write_text(PROGRAM.replace("if n == 1:", "if n == 2: return\n    if n == 1:"))
    async with launched(["teach", "a.py", "--disks", "1"]) as pilot:
        await pilot.press("d", "1", "enter")
        await until(pilot, "1 disk ")
        await pilot.press("e", "f5")
        await until(pilot, "· 2 disks")
        await rest(pilot)
        pilot.app.workshop.set_text(PROGRAM)
        await pilot.press("ctrl+r")
        await until(pilot, "6 ✓")
        assert pilot.app.player.towers.disks == 1


@pytest.mark.parametrize("size", [(60, 18), (50, 14), (40, 12)])
@asynchronous
async def test_a_shrinking_window_keeps_the_editor_the_message_and_the_footer(size):
    async with launched(["learn", "4"], (120, 40)) as pilot:
        await pilot.press("f1")
        await pilot.resize_terminal(*size)
        await eventually(lambda: pilot.app.focused.region.width == size[0] - 2)
        for words in "Esc More", "under else:", "def hanoi":
            await until(pilot, words)


@asynchronous
async def test_without_colour_the_editor_is_on_the_terminals_own_background(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with launched(["teach"]) as pilot:
        await pilot.press("e")
        await until(pilot, "def hanoi")
        strips = pilot.app.screen._compositor.render_strips()
    styles = [part.style for strip in strips for part in strip]
    assert all(style.bgcolor.is_default for style in styles if style and style.bgcolor)


@asynchronous
async def test_a_file_that_may_not_be_written_is_saved_under_another_name(monkeypatch):
    Path("a.py").write_text(PROGRAM)
    async with launched(["teach", "a.py"]) as pilot:
        monkeypatch.setattr(os, "access", lambda path, _: Path(path).name != "a.py")
        await pilot.press("e", "end", "#", "ctrl+s")
        await until(pilot, "a.py may not be written")
        await pilot.press(*"..", "enter")
        await until(pilot, "is a folder")
        await pilot.press("b", "enter")
        assert (Path("a.py").read_text(), Path("b.py").read_text()) == (PROGRAM, text_of(pilot))


def test_a_file_in_a_locked_folder_is_written_in_place(monkeypatch):
    Path("a.py").write_text("old text")
    inode = Path("a.py").stat().st_ino
    monkeypatch.setattr(os, "access", lambda path, _: Path(path).is_file())
    write_whole(Path("a.py"), [b"new"])
    assert (Path("a.py").read_text(), Path("a.py").stat().st_ino) == ("new", inode)


@asynchronous
async def test_undoing_after_a_save_brings_the_line_ends_back():
    Path("a.py").write_bytes(AWKWARD)
    async with launched(["teach", "a.py"]) as pilot:
        await pilot.press("e", "f7", "backspace", "ctrl+s")
        pilot.app.workshop.watch_the_file()
        await pilot.press("ctrl+z", "ctrl+s")
    assert Path("a.py").read_bytes() == AWKWARD


@asynchronous
async def test_pasted_lines_keep_their_own_indentation():
    async with launched(["learn", "6"]) as pilot:
        pilot.app.post_message(events.Paste(SOLVER.partition("\n")[2]))
        await eventually(lambda: text_of(pilot) == SOLVER, lambda: text_of(pilot))


@asynchronous
async def test_a_save_from_elsewhere_leaves_the_editor_open():
    Path("a.py").write_text(PROGRAM)
    async with launched(["teach", "a.py"]) as pilot:
        await pilot.press("e")
        Path("a.py").write_text(f"# theirs\n{PROGRAM}")
        await until(pilot, "# theirs")
        await pilot.press("q")
        assert pilot.app.view.editing and "q" in text_of(pilot)


@asynchronous
async def test_the_original_is_what_another_editor_saved_last():
    Path("a.py").write_text(PROGRAM)
    async with launched(["teach", "a.py"]) as pilot:
        Path("a.py").write_text(theirs := f"# an hour's work\n{PROGRAM}")
        pilot.app.workshop.watch_the_file()
        await pilot.press("e", "#", "ctrl+o", "ctrl+s")
    assert Path("a.py").read_text() == theirs
