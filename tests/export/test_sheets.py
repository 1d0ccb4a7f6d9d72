"""What is printed: the paper, the pages, and the key against a recursion of its own."""

import re
import signal
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from hanoi_tui.cli.examples import example_path
from hanoi_tui.export.sheet import Sheet
from hanoi_tui.playback.camera import snapshot_of
from hanoi_tui.playback.question import Question
from hanoi_tui.playback.view import Setting, View
from tests.driving import palette, player_of
from tests.driving import text_of as text_of_rows

A4, LETTER, MARGIN = (595.3, 841.9), (612, 792), 36  # points


@pytest.fixture
def printed(cli, tmp_path, monkeypatch):
    def pages(arguments):
        assert cli("export", *arguments.split(), "--force", "-o", "a.pdf") == (0, "", "")
        return PdfReader("a.pdf").pages

    monkeypatch.chdir(tmp_path)
    usual = signal.getsignal(signal.SIGINT)
    yield pages
    signal.signal(signal.SIGINT, usual)


def words_on(page):
    """Each word with its place, and the size of its letters, in points."""
    words, sizes = [], []

    def note(operator, operands, matrix, text_matrix):
        if operator == b"Tf":
            sizes.append(operands[1])
        if operator == b"Tj":
            x, y = (text_matrix[4 + axis] * matrix[0] + matrix[4 + axis] for axis in (0, 1))
            words.append((x, y, sizes[-1] * matrix[0], operands[0]))

    page.extract_text(visitor_operand_before=note)
    return words


def cards_on(page):
    """The text of each question. Our own symbols, which have other codes in a PDF, are left out."""
    cards = []
    for left in True, False:
        half = [word for x, _, _, word in words_on(page) if (x < page.mediabox.width / 2) == left]
        text = " ".join(word.decode() for word in half if min(word) > 31 or len(word) > 1)
        cards += re.sub(r"[^ -~]", "", text).split("Question ")[1:]
    return sorted(cards, key=lambda card: int(card.split()[0]))


def steps(n, source, spare, target, stack=(), back="the main program"):
    """For each step inside this call: the open calls, the line reached, and what comes next."""
    stack = (*stack, f"hanoi({n}, {source}, {spare}, {target})")
    if n == 1:
        return [(stack, 1, f"{source} {target}"), (stack, 3, back)]
    first = steps(n - 1, source, target, spare, stack, f"line 5 of hanoi({n}, )")
    second = steps(n - 1, spare, source, target, stack, f"line 7 of hanoi({n}, )")
    between = [(stack, 5, f"{source} {target}"), (stack, 6, second[0][0][-1])]
    return [(stack, 1, first[0][0][-1]), *first, *between, *second, (stack, 7, back)]


def situation(card):
    stack, line = re.search(r"Call stack (.*?) at line (\d)", card).groups()
    return tuple(re.findall(r"hanoi\(.*?\)", stack)), int(line)


@pytest.mark.parametrize("disks", [2, 3, 4])
def test_the_key_is_right_and_has_the_last_page_to_itself(printed, disks):
    *pages, last = printed(f"{disks} --sheet --predict")
    answers = {(stack, line): answer for stack, line, answer in steps(disks, *"ABC")}
    key = re.findall(r"(\d+)\.\s+(\(.\))", last.extract_text())
    cards = [card for page in pages for card in cards_on(page)]
    for card, (number, letter) in zip(cards, key, strict=True):
        assert card.split()[0] == number
        chosen = re.split(r" \([abc]\)", card.partition(f"{letter} ")[2])[0]
        assert chosen.strip() == answers.pop(situation(card))
    assert (answers, "?" in last.extract_text()) == ({}, False)
    assert len({letter for _, letter in key}) == 3


def test_no_page_has_both_a_question_and_the_step_that_answers_it(printed):
    order = [(stack, line) for stack, line, _ in steps(3, *"ABC")]
    for page in list(printed("3 --sheet --predict"))[:-1]:
        here = {order.index(situation(card)) for card in cards_on(page)}
        assert not here & {step + 1 for step in here}
        assert "hanoi(n-1, spare, source, target)" in re.sub(r"n\W+1\s*", "n-1", text_of(page))


def test_the_questions_of_a_page_are_not_in_the_order_of_their_steps(printed):
    order = [(stack, line) for stack, line, _ in steps(3, *"ABC")]
    for page in list(printed("3 --sheet --predict"))[:-1]:
        places = [order.index(situation(card)) for card in cards_on(page)]
        assert places not in (sorted(places), sorted(places, reverse=True))


def test_the_key_gives_a_reason_for_every_answer(printed):
    key = text_of(printed("2 --sheet --predict")[-1])
    reasons = [entry.partition(": ")[2].strip() for entry in re.split(r"\d+\. \([abc]\)", key)[1:]]
    assert sorted(reasons) == [
        "hanoi(1, A, C, B) has source=A and target=B.",
        "hanoi(1, B, A, C) has source=B and target=C.",
        "hanoi(2, A, B, C) has source=A and target=C.",
        "line 5 has one disk fewer, with spare and target swapped.",
        "line 7 has one disk fewer, with source and spare swapped.",
        "no other call is waiting.",
        "that line called hanoi(1, A, C, B).",
        "that line called hanoi(1, B, A, C).",
    ]


@pytest.mark.parametrize(("questions", "pages"), [(2, 1), (45, 2)])
def test_a_long_reason_is_wrapped_and_the_key_takes_the_pages_that_it_needs(questions, pages):
    why = " ".join(f"word{number}" for number in range(30))
    question = Question("move", "Which move comes next?", "yes", ("no", "yes"), why)
    frame = snapshot_of(player_of(1), View(setting=Setting.BARE))
    sheets = Sheet([frame] * questions, (58, 18), palette()).quiz([question] * questions)
    key = [page for page in map(text_of_rows, sheets) if "· Key" in page]
    assert len(key) == pages
    assert sum(" ".join(page.split()).count(f"(b) yes: {why}.") for page in key) == questions
    for page in key:
        heading, *lines = page.split("\n")
        assert len(lines) <= 80
        assert {len(line) for line in lines} == {len(heading)}


def text_of(page):
    return " ".join(page.extract_text().split())


@pytest.mark.parametrize(
    "subject", ["3", "3 --panes code,stack --bare", "3 --lang java", "correct"]
)
def test_the_quiz_for_three_disks_has_at_most_four_pages(printed, subject):
    assert len(printed(f"{subject} --sheet --predict")) <= 4


def test_a_handout_has_every_move_in_order(printed):
    [page] = printed("3 --sheet")
    assert re.findall(r"Move (\d) (?!disks)", text_of(page)) == list("01234567")
    assert "Disk 3 moves from A to C." in text_of(page)


@pytest.mark.parametrize(
    "arguments",
    [
        "4",
        "6 --predict --step 100",
        "2 --panes all",
        "correct --predict",
        "64 --at 100%",
        "1 --predict --size 120x56",
        "3 --size 40x12",
    ],
)
def test_a_sheet_is_legible_and_fits_a4_and_letter(printed, arguments):
    for page in printed(f"{arguments} --sheet"):
        width, height = page.mediabox.upper_right
        assert width <= A4[0] < LETTER[0] < height <= LETTER[1] < A4[1]
        for x, y, size, word in words_on(page):
            assert MARGIN <= x < x + 0.6 * size * len(word) <= width - MARGIN
            assert MARGIN <= y <= height - MARGIN - 0.7 * size
            assert size >= 7


@pytest.mark.parametrize(
    ("arguments", "white"), [("", True), ("--sheet", True), ("--theme dark", False)]
)
def test_a_pdf_is_on_white_unless_a_theme_is_named(printed, arguments, white):
    page = printed(f"1 {arguments}")[0]
    operations = page.get_contents().operations
    paper = next(operands for operands, operator in operations if operator == b"rg")
    assert (paper == [1, 1, 1]) == white
    assert min(min(x, y) for x, y, _, _ in words_on(page)) >= MARGIN


@pytest.mark.parametrize("arguments", ["2 --predict", "2 --predict --sheet"])
def test_the_same_command_gives_the_same_bytes(printed, arguments):
    printed(arguments)
    first = Path("a.pdf").read_bytes()
    printed(arguments)
    assert Path("a.pdf").read_bytes() == first


@pytest.mark.parametrize(
    "arguments",
    [
        "-o a.gif",
        "-o a.svg",
        "9 -o a.pdf",
        "--size 200x60 -o a.pdf",
        "3 --predict --step 20 -o a.pdf",
    ],
)
def test_a_sheet_that_cannot_be_made_is_refused_in_one_line(cli, printed, arguments):
    status, _, error = cli("export", "--sheet", *arguments.split())
    assert (status, error.count("\n"), list(Path().iterdir())) == (2, 1, [])


def test_a_quiz_can_be_shortened(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, _, _ = cli("export", 3, "--sheet", "--predict", "--questions", 4, "-o", "a.pdf")
    text = "".join(page.extract_text() for page in PdfReader("a.pdf").pages).replace(" ", "")
    assert status == 0
    assert sorted(re.findall(r"Question(\d+)", text)) == ["1", "2", "3", "4"]
    assert cli("export", 30, "--predict", "--questions", 3, "-o", "b.pdf")[0] == 0
    assert len(PdfReader("b.pdf").pages) == 2 * 3
    assert "--questions needs --predict" in cli("export", 3, "--questions", 3, "-o", "c.pdf")[2]


SAMPLES = Path(__file__).parent.parent / "samples"


def calls_in(source):
    """By function, each call's arguments and result, as Python's own profiler sees them."""
    calls, running = {}, {}

    def note(frame, event, result):
        code = frame.f_code
        if code.co_filename == "quiz" and event == "call":
            names = code.co_varnames[: code.co_argcount]
            running[frame] = {name: repr(frame.f_locals[name]) for name in names}
            calls.setdefault(code.co_name, []).append(running[frame])
        elif code.co_filename == "quiz" and event == "return":
            running[frame]["return"] = repr(result)

    program = compile(source, "quiz", "exec")
    sys.setprofile(note)
    try:
        exec(program, {"__name__": "__main__", "print": lambda *_, **__: None})
    finally:
        sys.setprofile(None)
    return calls


def squeezed(text):
    return "".join(text.split())


def quiz_and_key(pages):
    """The text of each, without headings or spaces. No page belongs to both."""
    parts = {"Quiz": "", "Key": ""}
    for page in pages:
        text = re.sub(r"\s(\d+)\.\s+(?=What|returns|\w+\s+=)", r"§\1§", page.extract_text())
        _, name, body = re.split(r"·(Quiz|Key)·Page\d+of\d", squeezed(text))
        parts[name] += body
    return parts["Quiz"], parts["Key"]


def check_the_quiz(pages, source):
    quiz, key = quiz_and_key(pages)
    listing, *questions = re.split(r"§\d+§", quiz)
    lines = enumerate(source.rstrip().split("\n"), 1)
    assert listing.startswith(squeezed("".join(f"{n}{line}" for n, line in lines)) + "Follow")
    answers = [entry.partition("Why:")[0] for entry in re.split(r"§\d+§", key)[1:]]
    calls = calls_in(source)
    seen = set()
    for question, answer in zip(questions, answers, strict=True):
        # Nothing but names and the call's number is in a question.
        form = r"What(?:(?:is|are)([\w,]+)when|does)call(\d+)of(\w+?)(?:begins\?(Whatdoesit)?|())"
        names, number, function, *returns = re.fullmatch(
            form + r"(?:return\?)?_+", question
        ).groups()
        call = calls[function][int(number) - 1]
        right = [f"{name}={call[name]}" for name in names.split(",")] if names else []
        right += [f"returns{call['return']}"] if returns != [None, None] else []
        assert answer == squeezed(",".join(right))
        seen.add((function, answer))
    assert len(seen) == len(questions) > 0
    return questions


@pytest.mark.parametrize(
    "name", ["fibonacci", "maze", "recursions/quicksort.py", "recursions/cached.py"]
)
def test_a_programs_quiz_has_its_code_once_and_a_right_key(printed, name):
    source = (SAMPLES / name if "/" in name else example_path(name)).read_text(encoding="utf-8")
    Path("p.py").write_text(source, encoding="utf-8")
    pages = printed("p.py --sheet --predict")
    check_the_quiz(pages, source)
    for page in pages:
        assert min(y for _, y, _, _ in words_on(page)) >= MARGIN


def test_a_call_that_is_given_is_printed_with_the_code(printed):
    source = "def f(n):\n    return n and n + f(n - 1)\n"
    Path("p.py").write_text(source)
    pages = printed("p.py --call f(5) --sheet --predict --questions 3")
    assert len(check_the_quiz(pages, source + "\nf(5)")) == 3


def test_the_form_of_a_question_does_not_tell_a_base_case(printed):
    quiz, _ = quiz_and_key(printed("tree-sum --sheet --predict"))
    assert "Whatdoescall" in quiz
    assert "Whatisnode" not in quiz


@pytest.mark.parametrize(
    "ending", ["f(0)", "import random\nf(random.randint(2, 4))", "for s in {'a', 'bc'}: f(len(s))"]
)
def test_a_program_without_a_fair_question_gets_one_line(cli, printed, ending):
    Path("p.py").write_text(f"def f(n):\n    return n and f(n - 1)\n{ending}\n")
    status, _, error = cli("export", "p.py", "--sheet", "--predict", "-o", "a.pdf")
    assert (status, error.count("\n"), Path("a.pdf").exists()) == (2, 1, False)
    assert "no fair question" in error


def test_slides_ask_for_each_result_once(printed):
    slides = [squeezed(page.extract_text()) for page in printed("fibonacci --predict")]
    assert sorted(re.findall(r"Whatdoesfib\((\d)\)return", "".join(slides))) == list("012345")


def test_choices_differ_in_the_part_that_fits_the_window(printed):
    words = f"'{'a' * 35}', '{'b' * 35}'"
    Path("p.py").write_text(f"def f(a, b, n):\n    return n and f(b, a, n - 1)\nf({words}, 2)\n")
    for page in printed("p.py --predict"):
        cut = re.findall(r"\d(f\('[^…]*)…", squeezed(page.extract_text()).partition("next?")[2])
        assert len(cut) == len(set(cut))
