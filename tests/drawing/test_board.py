import re
from functools import cache
from itertools import combinations, groupby, pairwise, product
from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.color import Color, ColorSystem

from hanoi_tui import Peg, Solution, Towers
from hanoi_tui.drawing.geometry import geometry
from hanoi_tui.drawing.palette import BLACK, WHITE, Depth, contrast
from hanoi_tui.drawing.screen import with_scene
from hanoi_tui.drawing.towers import draw_towers
from hanoi_tui.export.cells import RECTANGLES, WIDTH, cells_of
from hanoi_tui.playback.player import Flight
from hanoi_tui.playback.snapshot import Scene
from hanoi_tui.puzzle.rules import Transfer
from tests.driving import palette, picture, player_of, screen, settle, text_of

SIZES = [(80, 24), (120, 40), (200, 60), (62, 12)]


@pytest.mark.parametrize("look", [{}, {"depth": Depth.NONE}, {"ascii_only": True}])
def test_sixteen_disks_are_numbered_and_of_distinct_widths_at_80x24(look):
    lines = screen(player_of(16), **look).splitlines()[1:-3]
    disks = [match for line in lines if (match := re.match(r" *(\S+?(\d+)\S+)", line))]
    assert [int(disk[2]) for disk in disks] == list(range(1, 17))
    assert len({re.sub(r"\d", "#" if "ascii_only" in look else "█", d[1]) for d in disks}) == 16


@given(
    disks=st.integers(1, 64),
    size=st.sampled_from([(80, 19), (80, 10), (40, 7), (120, 24), (200, 55)]),
    grain=st.sampled_from([1, 2]),
    data=st.data(),
)
def test_nothing_flies_through_a_peg_a_disk_or_the_ceiling(disks, size, grain, data):
    carried = data.draw(st.just(1) | st.integers(1, disks))
    made = data.draw(st.integers(0, 2 ** (disks - carried) - 1)) * 2**carried
    solution = Solution(Towers.stacked(disks))
    before = solution.towers_after(made)
    transfer = before.transfer_to(solution.towers_after(made + 2**carried - 1))
    shape = geometry(disks, *size, grain)
    assert shape.floor + shape.height(disks) <= shape.peg_top <= shape.ceiling
    for frame in range(41):
        centre, bottom, peg_top = shape.airborne(Flight(before, transfer, progress=frame / 40))
        assert bottom + shape.height(carried) <= shape.ceiling
        for peg in Peg:
            staying = len(before[peg]) - (carried if peg == transfer.source else 0)
            if centre == shape.centre(peg) and peg != transfer.spare:
                assert bottom >= shape.floor + shape.height(staying)
            elif centre not in (shape.centre(transfer.source), shape.centre(transfer.target)):
                assert bottom >= peg_top >= shape.floor + shape.height(staying)


@pytest.mark.parametrize("size", SIZES)
def test_64_disks_fit_with_a_count_under_each_peg(size):
    player = player_of(64)
    player.seek(2**63)
    assert re.search(r"A · 0 disks +B · 63 disks +C · goal · 1 disk ", screen(player, size))


@pytest.mark.parametrize("width", range(40, 100, 3))
def test_a_count_always_says_that_it_counts_disks(width):
    scene = Scene(Towers.stacked(64), ("A", "B", "C"), roles=("source", "spare", "target"))
    text = text_of(draw_towers(scene, width, 12, palette()))
    assert re.findall(r"\d+", text) == re.findall(r"(\d+) disks", text)
    assert "64 disks" in text or "A · source" in text


@pytest.mark.parametrize("look", [{}, {"ascii_only": True}])
@pytest.mark.parametrize("disks", range(1, 17))
def test_three_rows_more_than_the_disks_are_enough_to_number_them(disks, look):
    rows = draw_towers(
        Scene(Towers.stacked(disks), ("A", "B", "C")), 80, disks + 3, palette(**look)
    )
    assert len(rows) == disks + 3
    assert re.findall(r"\d+", text_of(rows)) == [str(disk) for disk in range(1, disks + 1)]


@pytest.mark.parametrize("grain", [1, 2])
@pytest.mark.parametrize("height", [9, 19, 29, 55])
def test_a_tower_tapers_and_neighbours_differ_wherever_the_columns_allow(height, grain):
    for disks, width in product(range(3, 31), range(40, 240)):
        shape = geometry(disks, width, height, grain)
        widths = shape.widths[1:]
        assert widths[0] <= 0.45 * widths[-1], (disks, width)
        assert widths[-1] <= 8 * shape.column
        if shape.numbered and shape.column >= 2 * disks + 1:
            steps = {lower - upper for upper, lower in pairwise(widths)}
            assert len(steps) == 1, (disks, width)
            assert min(steps) >= 16, (disks, width)  # a whole cell at each end


def test_numbers_turn_from_black_to_white_once_on_the_way_down():
    """One theme will do, since a disk that is not faded has the same ink in all."""
    for disks in *range(2, 17), 33, 64:
        rows = draw_towers(Scene(Towers.stacked(disks), ("A", "B", "C")), 240, disks + 4, palette())
        inks = [part.style.color.name for row in rows for part in row if part.text.isdecimal()]
        assert [ink for ink, _ in groupby(inks)] == [BLACK, WHITE], disks


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_faded_disks_are_flat_and_stand_out_from_the_paper_and_each_other(theme):
    scene = Scene(Towers.stacked(5), ("A", "B", "C"), lit=0)
    faces = []
    for row in draw_towers(scene, 80, 10, palette(theme)):
        for left, number, right in zip(row, row[1:], row[2:], strict=False):
            if number.text.isdecimal():
                assert left.style.color == number.style.bgcolor == right.style.color
                assert len(left.text) == len(right.text) >= 2
                faces.append(number.style.bgcolor.name)
    assert len(faces) == 5
    assert all(one != other for one, other in pairwise(faces))
    if theme == "dark":
        assert all(contrast(face, palette(theme).paper) > 2 for face in faces)
        colours = [Color.parse(face).get_truecolor() for face in faces]
        assert all(blue > green > red for red, green, blue in colours)  # so never brown


@pytest.mark.parametrize("progress", [0, 0.3, 0.7, 1])
def test_the_finish_adds_a_banner_and_nothing_else(progress):
    scene = Scene(Towers.stacked(3, Peg.C), ("A", "B", "C"))
    before = text_of(draw_towers(scene, 80, 20, palette()))
    after = text_of(draw_towers(scene._replace(finish=progress), 80, 20, palette()))
    assert "✓ Solved" in after
    assert after.replace("✓ Solved", " " * 8) == before


def test_a_small_terminal_gets_a_message():
    assert "Needs 40x12" in screen(player_of(3), (30, 8))


def test_the_ascii_screen_is_ascii_to_the_finish():
    player = player_of(2, autoplay=True)
    while player.busy:
        player.tick(0.05)
        assert screen(player, (120, 30), ascii_only=True).isascii()


def test_no_colour_means_none():
    player = player_of(5)
    player.seek(31)
    styles = {segment.style for row in picture(player, depth=Depth.NONE).rows for segment in row}
    assert all(style.color.is_default and style.bgcolor.is_default for style in styles)


def test_the_status_and_the_finish():
    player = player_of(5)
    player.seek(12)
    text = screen(player, (120, 30))
    for words in "Move 12 / 31", "Disk 3 moves from C to B", "2 moves/s", "10 s left", "13  disk 1":
        assert words in text
    player.play()
    settle(player)
    assert "Solved: 5 disks in 31 moves" in screen(player)


@cache
def inked_pixels(glyph, y):
    """Whether the glyph covers each pixel across its cell, at this height."""
    boxes = [box for box in RECTANGLES.get(glyph, []) if box[1] <= y < box[3]]
    return [any(left <= x < right for left, _, right, _ in boxes) for x in range(WIDTH)]


def pixel_rows(scene, size, theme="dark"):
    """The colours along the middle of each half row."""
    for row in draw_towers(scene, *size, palette(theme))[:-1]:
        cells = cells_of(row, True)
        for y in 8, 24:
            pixels = []
            for glyph, ink, paper, _ in cells:
                pixels += [ink if is_inked else paper for is_inked in inked_pixels(glyph, y)]
            yield pixels


@given(st.integers(1, 64), st.sampled_from([(80, 20), (80, 10), (100, 26), (160, 44)]))
def test_a_tower_is_symmetrical_and_never_narrows_downwards(disks, size):
    centre = geometry(disks, size[0], size[1] - 1).centre(Peg.B) * WIDTH // 8
    reaches = []
    for pixels in pixel_rows(Scene(Towers.stacked(disks, Peg.B), ("A", "B", "C")), size):
        if pixels[centre] != pixels[0]:
            left, right = pixels[centre - 1 :: -1], pixels[centre:]
            assert left.index(pixels[0]) == right.index(pixels[0])
            reaches.append(right.index(pixels[0]))
        elif reaches:
            break
    assert reaches == sorted(reaches)


@pytest.mark.parametrize("size", [(80, 10), (80, 20), (120, 36)])
def test_a_flying_disk_is_a_rectangle_and_its_light_travels_with_it(size):
    towers, shape = Towers.stacked(4), geometry(4, size[0], size[1] - 1)
    for frame in range(31, 70):
        flight = Flight(towers, Transfer(1, Peg.A, Peg.C), progress=frame / 100)
        lines = list(pixel_rows(Scene(towers, ("A", "B", "C"), flight=flight), size))
        lines = [line for line in lines if set(line) != {line[0]}][: int(shape.thickness)]
        [disk] = {tuple(x for x, ink in enumerate(line) if ink != line[0]) for line in lines}
        assert len(disk) == disk[-1] - disk[0] + 1 == shape.widths[1] * WIDTH // 8
        light = [sum(lines[0][x]) for x in disk]
        assert light[-1] < light[0] < max(light)
        assert light.index(max(light)) < len(light) / 2


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("lit", [None, 0])
def test_every_number_is_legible(theme, lit):
    for disks in range(1, 31):
        scene = Scene(Towers.stacked(disks), ("A", "B", "C"), lit=lit)
        rows = draw_towers(scene, 200, 40, palette(theme))
        styles = [part.style for row in rows for part in row if part.text.isdecimal()]
        assert len(styles) == disks
        assert all(contrast(style.color.name, style.bgcolor.name) >= 4.5 for style in styles)


@pytest.mark.parametrize("look", [{}, {"ascii_only": True}])
def test_drawing_only_the_board_gives_the_whole_picture(look):
    player = player_of(5)
    player.step(1)
    first = picture(player, (120, 30), **look)
    player.tick(0.2)
    quick = with_scene(first, first.scene._replace(flight=player.flight), palette(**look))
    assert quick.rows == picture(player, (120, 30), **look).rows != first.rows


# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "protan": [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    "deutan": [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
    "tritan": [(1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)],
}
XYZ = [(0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873)]


def seen_as_lab(ink, vision):
    values = [(channel / 255) ** 2.2 for channel in Color.parse(ink).get_truecolor()]
    for matrix in VISION[vision], XYZ:
        values = [max(0, sum(a * b for a, b in zip(row, values, strict=True))) for row in matrix]
    x, y, z = (value ** (1 / 3) for value in values)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("vision", VISION)
def test_colours_stay_apart_for_colour_blind_viewers(theme, vision):
    for disks in range(2, 65):
        inks = [palette(theme).disk(disk, disks) for disk in range(1, disks + 1)]
        assert len(set(inks)) == disks
        seen = [seen_as_lab(ink, vision) for ink in inks]
        pairs = combinations(seen, 2) if disks <= 6 else pairwise(seen)
        assert min(dist(*pair) for pair in pairs) > 8, disks


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_neighbouring_disks_differ_in_256_colours(theme):
    for disks in range(2, 17):
        inks = [palette(theme).disk(disk, disks) for disk in range(1, disks + 1)]
        numbers = [Color.parse(ink).downgrade(ColorSystem.EIGHT_BIT).number for ink in inks]
        assert all(one != other for one, other in pairwise(numbers)), disks
