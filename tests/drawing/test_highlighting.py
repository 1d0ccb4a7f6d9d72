"""The editor colours one line at a time, and must agree with Pygments on the whole file."""

import io
import tokenize
from pathlib import Path

import pytest

from hanoi_tui.drawing.highlighting import highlighted, highlighted_line, open_quotes_by_line
from hanoi_tui.drawing.text_rows import console
from tests.driving import asynchronous, launched, palette

TRICKY = '''\
def f(n):  # it's not a """string
    x = """if this
    were \\""" code, 'twould
    return"""; return "\'\'\'" if n else \'\'\'
    while """
    \'\'\' + 1
    y = 'one \\
for two' or 2
'''


def colours(text):
    return [text.get_style_at_offset(console(), at).color for at in range(len(text))]


def test_line_by_line_is_as_the_whole():
    quotes = open_quotes_by_line(TRICKY)
    for number, line in enumerate(highlighted(TRICKY, "python", palette()).split()):
        alone = highlighted_line(line.plain, quotes.get(number, ""), palette())
        assert colours(alone) == colours(line)


@pytest.mark.parametrize("source", [TRICKY, Path(io.__file__).read_text("utf-8")], ids=len)
def test_the_lines_inside_strings_are_those_that_python_finds(source):
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    strings = [token for token in tokens if token.type == tokenize.STRING]
    inside = {line for token in strings for line in range(token.start[0], token.end[0])}
    assert set(open_quotes_by_line(source)) == inside != set()


@asynchronous
async def test_the_editor_recolours_the_lines_below_an_opened_string():
    async with launched(["teach"]) as pilot:
        await pilot.press("e")
        editor = pilot.app.focused

        def colour_of_if():
            return next(part.style.color for part in editor.render_line(1) if "if" in part.text)

        assert colour_of_if() == pilot.app.palette.keyword.color
        editor.move_cursor((0, 0))
        await pilot.press(*'"""')
        assert colour_of_if() == pilot.app.palette.number.color
