import os
import re
import signal
import subprocess
import sys
import time
from colorsys import hsv_to_rgb
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops
from pypdf import PdfReader

from hanoi_tui.cli import export_command
from hanoi_tui.drawing.text_rows import SYMBOLS
from hanoi_tui.export.cells import HEIGHT, WIDTH, Cell
from hanoi_tui.export.gif import gif_of
from hanoi_tui.export.raster import coverage, png_of
from hanoi_tui.playback.view import Setting, View
from tests import plain
from tests.driving import player_of, screen

MARGIN = 36  # points


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    usual = signal.getsignal(signal.SIGINT)
    yield
    signal.signal(signal.SIGINT, usual)


def test_the_svg_has_the_apps_words_and_loads_nothing(cli):
    assert cli("export", 4, "--at", 11, "--size", "100x30", "-o", "a.svg") == (0, "", "")
    player = player_of(4)
    player.seek(11)
    lines = screen(player, (100, 30), View(setting=Setting.EXPORT)).split("\n")
    root = ElementTree.parse("a.svg").getroot()
    words = [node for node in root.iter() if node.tag.endswith("text")]
    for word in words:
        x, y = int(word.get("x").split()[0]) // WIDTH, int(word.get("y")) // HEIGHT
        assert lines[y][x:].startswith(word.text)
    assert "Move11/15" in "".join(word.text for word in words)
    assert {node.tag.partition("}")[2] for node in root.iter()} == {"svg", "g", "path", "text"}


def test_a_disk_in_a_png_has_no_seams(cli):
    cli("export", 1, "-o", "a.png")
    with Image.open("a.png") as image:
        assert image.size == (80 * WIDTH, 24 * HEIGHT)
        red, _, blue = image.crop((0, 0, 11 * WIDTH, image.height)).split()  # left of the peg
    warm = ImageChops.subtract(red, blue).point(lambda value: 255 * (value > 20))  # with the base
    for mask in warm, warm.transpose(Image.Transpose.TRANSPOSE):
        lines = (mask.crop((0, y, mask.width, y + 1)).tobytes() for y in range(mask.height))
        assert not any(0 in line.strip(b"\0") for line in lines)
    _, top, _, bottom = warm.getbbox()
    assert bottom - top > HEIGHT


def test_the_gif_plays_from_the_start_to_the_finish_in_real_time(cli):
    cli("export", "-o", "a.gif")
    cli("export", "--at", 31, "-o", "end.png")
    assert os.path.getsize("a.gif") < 1_000_000
    with Image.open("a.gif") as gif, Image.open("end.png") as end:
        milliseconds = 0
        for frame in range(gif.n_frames):
            gif.seek(frame)
            milliseconds += gif.info["duration"]
        difference = ImageChops.difference(gif.convert("RGB"), end).crop((54 * WIDTH, 0, *end.size))
    assert max(high for _, high in difference.getextrema()) < 24  # letters have fewer shades
    assert 31 / 2 < milliseconds / 1000 < 31 / 2 + 5


def test_a_gif_of_a_thousand_colours_is_close_to_the_png_and_keeps_its_paper():
    paper = 18, 18, 18

    def lit(hue, x):
        return tuple(round(255 * part) for part in hsv_to_rgb(hue, 0.7, 0.5 + x / 100))

    def grid(hues):
        disks = [[Cell(" ", paper, lit(hue, x)) for x in range(50)] for hue in hues]
        return [cells + [Cell(" ", paper, paper)] * 10 for cells in disks]

    grids = [grid([start + y / 40 for y in range(20)]) for start in (0, 0.5)]
    with Image.open(BytesIO(b"".join(gif_of(grids)))) as gif:
        for frame, cells in enumerate(grids):
            gif.seek(frame)
            shown = gif.convert("RGB")
            difference = ImageChops.difference(shown, Image.open(BytesIO(png_of(cells))))
            assert max(high for _, high in difference.getextrema()) < 24
            assert shown.getpixel((59 * WIDTH, 0)) == paper


@pytest.mark.parametrize("bold", [False, True])
def test_the_font_has_every_symbol(bold):
    missing = coverage("\u4e00", bold).tobytes()
    assert [symbol for symbol in SYMBOLS if coverage(symbol, bold).tobytes() == missing] == []


def test_only_force_replaces_a_file(cli, tmp_path):
    (tmp_path / "a.svg").write_text("mine")
    assert "--force" in cli("export", "-o", "a.svg")[2]
    assert (tmp_path / "a.svg").read_text() == "mine"
    assert cli("export", "-o", "a.svg", "--force", "--theme", "ansi-light")[0] == 0
    assert (tmp_path / "a.svg").read_text("utf-8").startswith("<svg")


def test_without_pillow_one_line_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setattr(export_command, "find_spec", lambda name: None)
    status, _, err = cli("export", "-o", "a.png")
    assert (status, err.count("\n"), ".[export]" in err) == (2, 1, True)


def long_export():
    """A GIF export in a process group of its own, once it has written some frames."""
    slow = "export 30 --speed 1e7 --panes all --size 120x40 -o a.gif"
    command = [sys.executable, "-m", "hanoi_tui", *slow.split()]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True)
    while not any(file.stat().st_size for file in Path().iterdir()) and process.poll() is None:
        time.sleep(0.01)
    return process


@pytest.mark.skipif(sys.platform == "win32", reason="it cannot be asked to stop there")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_an_export_stopped_again_and_again_ends_quietly_and_leaves_nothing(name):
    number = getattr(signal, name)
    with long_export() as process:
        while process.poll() is None:
            process.send_signal(number)
            time.sleep(0.001)
        assert (process.stderr.read(), os.listdir()) == (b"", [])
    assert process.returncode in (128 + number, -number)  # a shell shows both alike


@pytest.mark.skipif(sys.platform == "win32", reason="it has no process groups")
def test_no_process_outlives_a_killed_export():
    with long_export() as process:
        process.kill()
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.parametrize("module", ["argparse", "hanoi_tui.drawing", "PIL"])
def test_ctrl_c_during_start_up_prints_nothing(module):
    script = f"""
import runpy, signal, sys
def interrupt(event, arguments):
    if event == "import" and arguments[0].startswith({module!r}):
        signal.raise_signal(signal.SIGINT)
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(interrupt)
runpy.run_module("hanoi_tui", run_name="__main__")
"""
    command = [sys.executable, "-c", script, "export", "1", "-o", "a.gif"]
    done = subprocess.run(command, capture_output=True)
    assert (done.returncode, done.stderr, os.listdir()) == (130, b"", [])


def test_no_file_in_the_current_folder_runs():
    """But for the modules that Python itself loads to run any package."""
    listing = [sys.executable, "-c", "import runpy, sys; print(*sys.modules)"]
    early = subprocess.check_output(listing, text=True).split()
    for name in {*sys.stdlib_module_names, "PIL", "rich", "textual"}.difference(early):
        Path(f"{name}.py").write_text(f"raise SystemExit('{name}.py ran')")
    command = [sys.executable, "-m", "hanoi_tui", "export", "1", "-o", "a.gif"]
    done = subprocess.run(command, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_it_says_which_panes_had_no_room(cli):
    assert "no room for tree" in cli("export", "--panes", "code,stack,tree", "-o", "a.svg")[2]


def pages_of(cli, *arguments):
    assert cli("export", *arguments, "--force", "-o", "a.pdf")[0] == 0
    return [" ".join(page.extract_text().split()) for page in PdfReader("a.pdf").pages]


def test_a_pdf_has_a_page_for_each_move_or_step_and_no_keys_or_speed(cli):
    pages = pages_of(cli, 3)
    assert [f"Move {move} / 7" in page for move, page in enumerate(pages)] == [True] * 8
    assert not re.search("Quit|moves/s|paused", "".join(pages))
    assert len(pages_of(cli, 3, "--panes", "stack")) == 21
    assert len(pages_of(cli, 3, "--panes", "code", "--step", 18)) == 3
    assert "line 7: this call" in pages_of(cli, "swapped-arguments")[-1]


def test_a_pdfs_shapes_are_the_pngs(cli, monkeypatch):
    monkeypatch.setattr("hanoi_tui.cli.export_formats.cropped", lambda grid: grid)
    for name in "a.pdf", "a.png":
        cli("export", 3, "--at", 4, "--bare", "-o", name)
    page = PdfReader("a.pdf").pages[0]
    with Image.open("a.png") as png:
        expected = png.convert("RGB")
    painted = Image.new("RGB", expected.size)
    pixels_a_point = expected.height / (float(page.mediabox.height) - 2 * MARGIN)
    colours, path = [], []

    def paint(operator, operands, matrix, _):
        if operator == b"rg":
            colours.append(tuple(round(255 * channel) for channel in operands))
        if operator == b"re":
            x, y, width, height = map(float, operands)
            x0, y0 = matrix[4] - MARGIN, matrix[5] - MARGIN
            left, right = ((at * matrix[0] + x0) * pixels_a_point for at in (x, x + width))
            low, high = ((at * matrix[3] + y0) * pixels_a_point for at in (y, y + height))
            top, bottom = painted.height - high, painted.height - low  # a PDF's y points up
            path.append(tuple(map(round, (left, top, right, bottom))))
        while operator in (b"f", b"B") and path:
            painted.paste(colours[-1], path.pop())

    page.extract_text(visitor_operand_before=paint)
    cli("export", 3, "--at", 4, "--bare", "-o", "a.svg")
    for word in ElementTree.parse("a.svg").iterfind(".//{*}text"):  # letters are not shapes
        top = int(word.get("y")) // HEIGHT * HEIGHT
        for left in map(int, word.get("x").split()):
            for image in painted, expected:
                image.paste(0, (left, top, left + WIDTH, top + HEIGHT))
    assert page.rotation == 0
    assert ImageChops.difference(painted, expected).getbbox() is None


def test_a_pdfs_words_stand_upright_and_the_pegs_names_are_below_the_disks(cli):
    cli("export", 2, "--bare", "-o", "a.pdf")
    heights = {}

    def note(operator, operands, matrix, text_matrix):
        if operator == b"Tj":
            assert min(matrix[0], matrix[3], text_matrix[0], text_matrix[3]) > 0
            heights[operands[0]] = text_matrix[5]

    PdfReader("a.pdf").pages[0].extract_text(visitor_operand_before=note)
    assert heights[b"1"] > heights[b"2"] > heights[b"A"]


def test_each_questions_page_is_followed_by_its_answers(cli):
    pages = pages_of(cli, 3, "--predict", "--panes", "code,stack", "--bare")
    assert len(pages) == 40
    assert all("?" in page and "It was" not in page for page in pages[::2])
    moves = re.findall("It was (.) → (.)", " ".join(pages[1::2]))
    assert moves == [move[1:] for move in plain.moves(3)]
    assert "?" not in "".join(pages[1::2])


def test_a_bare_picture_is_an_exam_question_on_white(cli):
    assert not re.search(
        "Move|disks|/", pages_of(cli, "--start", "CAB", "--bare", "--size", "140x30")[0]
    )
    cli("export", "--bare", "-o", "a.png")
    with Image.open("a.png") as image:
        assert image.getpixel((0, 0)) == (255, 255, 255)


def test_too_many_pages_are_refused_at_once(cli):
    status, _, error = cli("export", 64, "-o", "a.pdf")
    assert (status, "limit is 400" in error, os.listdir()) == (2, True, [])


def test_an_answers_page_gives_no_later_answer_away(cli):
    pages = pages_of(cli, 3, "--predict", "--panes", "all", "--size", "160x48")
    assert not re.search(r"waits at|hanoi\(2, B, A, C\)", " ".join(pages[:16]))


@pytest.mark.parametrize("arguments", ["correct --disks 30", "3 --disks 4", "nope", "--predict"])
def test_what_cannot_be_drawn_as_asked_is_refused(cli, arguments):
    assert (cli("export", *arguments.split(), "-o", "a.gif")[0], os.listdir()) == (2, [])


@pytest.mark.parametrize("subject", [3, "tree-sum"])
def test_a_bare_picture_is_cropped_to_what_it_shows(cli, subject):
    cli("export", subject, "--bare", "--size", "150x60", "-o", "a.png")
    with Image.open("a.png") as png:
        left, top, right, bottom = ImageChops.invert(png.convert("RGB")).getbbox()
        assert max(left, top, png.width - right, png.height - bottom) < 64


@pytest.mark.parametrize(("first_line", "status"), [("", 2), ("input('How many? ')", 0)])
def test_too_many_disks_are_refused_before_the_run_unless_it_asks(cli, first_line, status):
    Path("p.py").write_text(f"{first_line}\nopen('ran', 'w').close()\n")
    assert cli("export", "p.py", "--disks", 15, "-o", "a.svg")[0] == status
    assert Path("ran").exists() == Path("a.svg").exists() == (status == 0)


@pytest.mark.parametrize(("place", "has_printed"), [([], True), (["--step", 1], False)])
def test_a_picture_of_the_output_is_of_the_end_unless_a_step_is_named(cli, place, has_printed):
    Path("p.py").write_text("def f(n):\n    return n and f(n - 1)\nprint(f(2) + 4711)\n")
    cli("export", "p.py", "--panes", "output", *place, "-o", "a.svg")
    assert (">4711<" in Path("a.svg").read_text("utf-8")) == has_printed


def test_letters_that_the_font_lacks_are_told_of_even_if_the_last_page_has_none(cli):
    Path("p.py").write_text("def f(s):\n    return 0\nf(chr(0x4E00))\nf('a')\n")
    assert "font lacks" in cli("export", "p.py", "--panes", "stack", "-o", "a.pdf")[2]


def test_a_handout_of_a_program_without_disks_speaks_of_no_moves(cli):
    text = " ".join(pages_of(cli, "factorial", "--sheet", "--panes", "tree"))
    assert "Step 2" in text
    assert not re.search("Move|disks", text)
