"""Reading and judging what programs print."""

import csv
import io
import shlex
import subprocess
import sys
from itertools import permutations, product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_tui import Peg, Towers
from hanoi_tui.marking.text.decoding import Binary, read_text
from hanoi_tui.marking.text.judge_text import check as check_text
from hanoi_tui.marking.text.judge_text import judge
from hanoi_tui.marking.text.reading.text_reader import read_like, read_moves
from hanoi_tui.programs.feedback.report import Report, Task, Verdict
from hanoi_tui.puzzle.move_list import MoveList
from hanoi_tui.puzzle.notation import Unreadable
from tests import plain

SAMPLES = Path(__file__).parents[2] / "samples"


def expectations(folder):
    with (SAMPLES / folder / "expected.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [pytest.param(SAMPLES / folder / row["file"], row, id=row["file"]) for row in rows]


def check(stream, task):
    try:
        return check_text(stream, task)
    except Unreadable as reason:
        return Report(Verdict.UNREADABLE, str(reason))


def judged(text, encoding="utf-8", **task):
    return check(io.BytesIO(text.encode(encoding)), Task(**task))


def written(moves, template="{a}->{b}\n", names="ABC"):
    name = dict(zip("ABC", names, strict=True))
    return "".join(
        template.format(d=disk, z=disk - 1, a=name[a], b=name[b], i=index, n=len(moves))
        for index, (disk, a, b) in enumerate(moves, 1)
    )


@pytest.mark.parametrize(("path", "expected"), expectations("outputs"))
def test_every_sample_gets_its_verdict(path, expected):
    words = shlex.split(expected["options"])
    options = dict(zip(words[::2], words[1::2], strict=True))
    task = Task(int(options.get("--disks", 0)) or None, options.get("--from"), options.get("--to"))
    report = check(io.BytesIO(path.read_bytes()), task)
    assert report.verdict.value == expected["verdict"], report.message
    if expected["disks"]:
        assert report.disks == int(expected["disks"])
    if expected["fault_move"]:
        assert report.fault.move == int(expected["fault_move"])


words = st.lists(
    st.sampled_from(
        ["move", "ring", "vom", "nach", "Stab", "déplacer", "с", "на", "把", "搬到", "the", "of"]
    ),
    max_size=3,
)


@st.composite
def wordings(draw):
    """A line's template, the pegs' names, and the text before and after all the moves."""
    names = draw(
        st.sampled_from(["ABC", "abc", "123", "012", "XYZ", ("links", "mitte", "rechts"), "SAD"])
    )
    middle = draw(st.sampled_from(["->", " => ", " → ", " to ", " auf den Stab ", " ", ", "]))
    disk = draw(st.sampled_from(["", "disk {d}: ", "{d} ", "#{z} - "]))
    number = draw(st.sampled_from(["", "{i}. ", "step {i:03}/{n}: "]))
    lead, tail = (" ".join([*draw(words), ""]) for _ in range(2))
    ending = draw(st.sampled_from(["\n", "\r\n", "\n\n"]))
    before = draw(st.sampled_from(["", "Towers of Hanoi\n\n", "How many disks? "]))
    after = draw(st.sampled_from(["", "Done!\n", "It took 0.004 s\n"]))
    return f"{number}{disk}{lead}{{a}}{middle}{{b}} {tail}{ending}", names, before, after


def true_verdict(disks, moves):
    position = "A" * disks
    for number, (_, source, target) in enumerate(moves, 1):
        if not (position := plain.after(position, source, target)):
            return "illegal", number
    if position not in ("B" * disks, "C" * disks):
        return "unsolved", None
    return "optimal" if len(moves) == 2**disks - 1 else "solved", None


@settings(max_examples=200)
@given(
    wordings(),
    st.integers(2, 6),
    st.sampled_from(["ABC", "ACB"]),
    st.sampled_from(["utf-8", "utf-16"]),
)
def test_right_solutions_pass_in_any_wording(wording, disks, pegs, encoding):
    template, names, before, after = wording
    report = judged(before + written(plain.moves(disks, *pegs), template, names) + after, encoding)
    assert (report.verdict.value, report.disks) == ("optimal", disks), report.message


@settings(max_examples=200)
@given(wordings(), st.integers(3, 5), st.data())
def test_corrupted_solutions_get_the_true_verdict(wording, disks, data):
    template, names, _, after = wording
    moves = plain.moves(disks)
    index = data.draw(st.integers(1, len(moves) - 1))
    changed = (moves[index][0], *data.draw(st.tuples(*[st.sampled_from("ABC")] * 2)))
    moves[index : index + 1] = data.draw(st.sampled_from([[], [changed], [moves[index]] * 2]))
    verdict, number = true_verdict(disks, moves)
    report = judged(written(moves, template, names) + after, disks=disks)
    if verdict == "unsolved" and ("{d}" in template or "{z}" in template):
        assert report.verdict.value in ("unsolved", "illegal")  # it may also misname a disk
    else:
        assert (report.verdict.value, report.fault and report.fault.move) == (verdict, number)


@pytest.mark.parametrize("disks", range(2, 6))
def test_no_argument_order_slip_passes_and_each_is_named(disks):
    def slipped(n, pegs, first, second):
        if n:
            yield from slipped(n - 1, [pegs[i] for i in first], first, second)
            yield n, pegs[0], pegs[2]
            yield from slipped(n - 1, [pegs[i] for i in second], first, second)

    for first, second in product(permutations(range(3)), repeat=2):
        moves = list(slipped(disks, "ABC", first, second))
        report = judged(written(moves))
        assert report.passed == (moves == plain.moves(disks))
        assert report.passed or (report.disks, bool(report.slip)) == (disks, True)


def test_a_slip_is_named_only_when_every_move_matches():
    report = judged((SAMPLES / "outputs/bug-second-call-wrong.txt").read_text())
    assert "second call goes from spare to source instead of from spare to target" in report.slip
    assert report.notes == ["Move 4 is wrong already: The top disk on A is disk 1, not disk 3."]
    assert judged("A->C\nA->B\nC->B\nA->C\nB->A\nB->A\nA->C\n").slip == ""


THREE = plain.moves(3)
SPARE = {pair: "ABC".replace(pair[0], "").replace(pair[1], "") for pair in permutations("ABC", 2)}


@pytest.mark.parametrize(
    "text",
    [
        written(THREE, "{b} <- {a}\n"),
        written(THREE, "Move disk {d} from {a} to {b}. "),
        written(THREE, "{a}->{b} "),
        written(THREE, "{a}{b}\n", "123"),
        written(THREE, "从{a}柱移到{b}柱\n", "甲乙丙"),
        written(THREE, "円盤{d}を{a}から{b}へ移動\n", ["左", "中央", "右"]),
        written(THREE, "{a}에서 {b}로\n"),
        written(THREE, "डिस्क {d}: {a} से {b}\n", ["बायां", "बीच", "दायां"]),
        written(THREE, "Move disk {d}0 from tower_{a} to tower_{b}\n"),
        written([(4 - d, a, b) for d, a, b in THREE], "disk {d}: {a} to {b}\n"),
        written(THREE, '{{"from": "{a}", "to": "{b}", "disk": {d}}},'),
        written(THREE, "{a} -> {b}\nA: 3 2\nB:\nC: 1\n"),
        "Moving 3 disks from A to C\n" + written(THREE) + "All went from A to C.\n",
        written(THREE) + "Total moves: 2^n - 1 = 7\nSolved (optimal):\n",
        written(THREE, "{a} to {b}\n  return from call, n == 1\n"),
        "disk,from,to\n" + written(THREE, "{d},{a},{b}\n"),
        "".join(f"from {a} to {b} using {SPARE[a, b]}\n" for _, a, b in THREE),
        "".join(f"hanoi({d}, {a}, {b}, {SPARE[a, b]})\n{a} to {b}\n" for d, a, b in THREE),
        "".join(f"{a}'{'dan' if a == 'A' else 'den'} {b}'ye\n" for _, a, b in THREE),
        "".join(
            "A: {}\nB: {}\nC: {}\n\n".format(
                *(
                    [3 - i for i, at in enumerate(plain.position(3, k)) if at == peg]
                    for peg in "ABC"
                )
            )
            for k in range(1, 8)
        ),
    ],
)
def test_other_right_forms_pass(text):
    report = judged(text)
    assert (report.verdict.value, report.disks) == ("optimal", 3), report.message


@pytest.mark.parametrize(
    "text",
    [
        written(THREE, "put it on {b} from {a}\n"),
        written(THREE, "Disc number 1 goes from {a} to {b}\n"),
        written(THREE, "Move disk {d} to peg {b}\n", "123"),
        written(THREE, "pick up {d} from {a}\nput it on {b}\n"),
        written(THREE, "about to go {a} to {b}\n{a}->{b}\n"),
        written(plain.moves(3, "B", "A", "C")),
        "n=2\n" + written(plain.moves(2)) + "n=3\n" + written(THREE),
        written(THREE) + "C->D\n",
        written(THREE, "Move 1 disk(s) from {a} to {b}\n") + "Move 3 disk(s) from A to C\n",
        written(THREE) + "and finally B goes to A\n",
        "Moving 3 disks from A to C takes 7 moves\n",
        written([move for move in THREE if move[0] == 1]),
        "It takes 3 moves for 2 disks\n",
        "3 2 1\n\n\n3 2\n\n1\n3\n2\n1\n3\n2 1\n\n\n2 1\n3\n1\n2\n3\n1\n\n3 2\n\n\n3 2 1\n",
    ],
)
def test_in_doubt_it_neither_passes_nor_accuses(text):
    assert judged(text).verdict.value == "unreadable"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk", "cp932", "cp949", "big5"]
)
@pytest.mark.parametrize("template", ["{a}→{b}\r\n", "\x1b[1m{a}\x1b[0m → {b}\n", "{a} → {b}\r"])
def test_however_it_was_saved(encoding, template):
    assert judged(written(THREE, template), encoding).verdict.value == "optimal"


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("big5", "甲乙丙"),
        ("big5", ("左柱", "中柱", "右柱")),
        ("cp850", ("départ", "milieu", "arrivée")),
        ("cp850", ("links", "Mitte", "Größe")),
        ("cp850", ("izquierda", "centro", "dirección")),
    ],
)
@pytest.mark.parametrize(
    "template", ["{a} -> {b}\n", "Move disk {d} from {a} to {b}\n", "{a}-{b}\n"]
)
@pytest.mark.parametrize("disks", [2, 3, 5])
def test_a_name_that_is_decoded_wrongly_is_no_accusation(encoding, names, template, disks):
    report = judged(written(plain.moves(disks), template, names), encoding)
    assert report.verdict.value in ("optimal", "unreadable"), report.message


@pytest.mark.parametrize("style", ["arrows", "words", "json", "trace", "grouped"])
@pytest.mark.parametrize("disks", [1, 2, 3, 11])
def test_every_format_of_moves_reads_back(cli, style, disks):
    report = judged(cli("moves", disks, "--format", style)[1])
    assert (report.verdict.value, report.disks) == ("optimal", disks)


def test_long_numbered_output_keeps_its_line_numbers():
    moves = plain.moves(12)
    moves[3000] = 1, "A", "A"
    report = judged("Title\n" + written(moves, "Step {i:,}: disk {d} from {a} to {b}\n"))
    assert (report.disks, report.fault.move, report.fault.line) == (12, 3001, 3002)


@settings(max_examples=150)
@given(st.binary() | st.text().map(str.encode) | st.text("ABC0123 \n,[]->").map(str.encode))
def test_no_input_ends_in_a_traceback(data):
    assert check(io.BytesIO(data), Task()).message


@given(st.lists(st.integers(0, 8), max_size=30), st.integers(0, 600))
def test_the_fast_scan_agrees_with_the_model(extra, legal):
    pairs = [3 * "ABC".index(a) + "ABC".index(b) for _, a, b in plain.moves(10)[:legal]] + extra
    route, position, length = MoveList(Towers.stacked(10), bytes(pairs)), "A" * 10, 0
    for pair in pairs:
        if not (following := plain.after(position, str(Peg(pair // 3)), str(Peg(pair % 3)))):
            break
        position, length = following, length + 1
    assert (route.length, str(route.towers_after(route.length))) == (length, position)


@pytest.mark.parametrize("endless", ["'A->B\\n' * 9999", "'x' * 999999"])
def test_endless_input_is_refused(endless):
    code = f"import sys\nwhile True: sys.stdout.write({endless})"
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", code], **quiet) as writer:
        report = check(writer.stdout, Task())
        writer.kill()
    assert "limit" in report.message


@st.composite
def programs(draw):
    """A function from moves and their number of disks to what a talkative program prints."""
    names = draw(st.sampled_from(["ABC", "123", ("west", "centre", "east")]))
    lead = draw(
        st.sampled_from(
            [
                "",
                "{i}. ",
                "Step {i} of {n}: ",
                "12:00:{s:02} ",
                "[2024-03-01 09:01:{s:02},{i:03}] ",
                "Sat Jan  1 01:02:{s:02} 2027 ",
                "[0.{i:03}s] ",
            ]
        )
    )
    usual, smallest = draw(
        st.sampled_from(
            [
                ("{a}->{b}",) * 2,
                ("Move 1 disk from {a} to {b}",) * 2,
                ("Move disk {d} from {a} to {b}",) * 2,
                ("Move disk {d} from {a} to {b}", "Move disk 1 from peg {a} to peg {b}"),
                ("Move disk {d} from {a} to {b}", "Move the top one from {a} to {b}"),
                ("carry {a} to {b}", "lift {a} onto {b}"),
            ]
        )
    )
    tail = draw(st.sampled_from(["", " (total: {i})", " after {s} ms"]))
    before = draw(st.sampled_from(["", "How many? ", "Moving {d} disks from {a} to {b}\n"]))
    after = draw(st.sampled_from(["", "Moved {d} disks from {a} to {b}\n", "Total: {n} moves\n"]))
    name = dict(zip("ABC", names, strict=True))

    def prints(moves, disks):
        whole = {"d": disks, "a": names[0], "b": names[2], "n": len(moves)}
        lines = (
            (lead + (usual if d > 1 else smallest) + tail).format(
                d=d, a=name[a], b=name[b], i=i, s=i // 4, n=len(moves)
            )
            for i, (d, a, b) in enumerate(moves, 1)
        )
        return before.format(**whole) + "\n".join([*lines, ""]) + after.format(**whole)

    return prints, tuple(names)


def asked(reading, disks):
    try:
        return judge(reading, Task(disks, Peg.A), asked=True).verdict.value
    except Unreadable as reason:
        return str(reason)


@settings(max_examples=200)
@given(programs(), st.integers(2, 5))
def test_talkative_right_output_is_never_accused(program, disks):
    prints, names = program
    text = prints(plain.moves(disks), disks)
    report = judged(text)
    excused = disks == 2 or names[0] == "1"
    assert report.verdict.value in ("optimal", "unreadable")[: 1 + excused], text + report.message


@settings(max_examples=200)
@given(programs(), st.integers(3, 5), st.data())
def test_talkative_output_with_a_move_missing_never_passes(program, disks, data):
    moves = plain.moves(disks)
    del moves[data.draw(st.sampled_from([0, 1, 3, -2, -1]))]
    text = program[0](moves, disks)
    assert not judged(text, disks=disks).passed, text


@settings(max_examples=100)
@given(programs(), st.integers(1, 5))
def test_small_sizes_are_read_like_a_large_one(program, disks):
    prints, names = program
    model = read_moves(prints(plain.moves(6), 6), names)
    text = prints(plain.moves(disks), disks)
    reading = read_like(text, model)
    assert (reading.names, asked(reading, disks)) == (names, "optimal"), text
    assert asked(read_like(prints(plain.moves(disks)[:-1], disks), model), disks) != "optimal"


@pytest.mark.parametrize(
    "names", [("7", "8", "9"), ("Peg 1", "Peg 2", "Peg 3"), ("départ", "milieu", "arrivée"), "RGB"]
)
def test_known_names_are_the_pegs(names):
    template, names = "{i}: move disk {d} from {a} to {b}\n", tuple(names)
    for moves, verdict in (THREE, "optimal"), (THREE[:1], "unsolved"), (THREE[:1] * 7, "illegal"):
        reading = read_moves(written(moves, template, names), names)
        assert (reading.names, asked(reading, 3)) == (names, verdict)


@pytest.mark.parametrize(("passed", "printed"), [("012", "123"), ("123", "ABC"), ("CAB", "ABC")])
def test_names_that_are_not_printed_so_give_way(passed, printed):
    text = written(plain.moves(4), "{i}. disk {d} from {a} to {b}\n", printed)
    assert read_moves(text, tuple(passed)).names == tuple(printed)


@pytest.mark.parametrize(
    ("template", "verdict"),
    [
        ("Move disk 5 from {a} to {b}\n", "illegal"),
        ("Flytta skiva 5 från {a} till {b}\n", "illegal"),
        ("Move 1 disk from {a} to {b}\n", "optimal"),
        ("{i}/{n} {a} to {b}\n", "optimal"),
        ("Move disk {d}0 from {a} to {b}\n", "optimal"),
    ],
)
def test_numbers_at_a_size_that_was_asked_for(template, verdict):
    model = read_moves(written(plain.moves(6), template))
    for disks in 1, 2, 3, 6:
        assert asked(read_like(written(plain.moves(disks), template), model), disks) == verdict


def test_a_silent_base_case_is_unsolved():
    def prints(disks):
        moves = [move for move in plain.moves(disks) if move[0] > 1]
        return written(moves, "Move disk {d} from {a} to {b}\n")

    model = read_moves(prints(6))
    assert {asked(read_like(prints(n), model), n) for n in range(1, 7)} == {"unsolved"}


def test_a_line_that_the_model_lacks_is_not_dropped():
    model = read_moves(written(THREE))
    assert asked(read_like("A->C\nand back from C to A\n", model), 1) != "optimal"


def test_zeros_in_a_picture_are_empty_places():
    boards = "[2, 1] [0, 0] [0, 0]", "[2, 0] [1, 0] [0, 0]", "[0, 0] [1, 0] [2, 0]"
    report = judged("\n".join([*boards, "[0, 0] [0, 0] [2, 1]"]))
    assert (report.verdict.value, report.disks) == ("optimal", 2)


def test_pictures_can_pass_but_cannot_accuse():
    model = read_moves("[2, 1] [] []\n[2] [1] []\n[] [1] [2]\n[] [] [2, 1]\n")
    assert asked(read_like("[1] [] []\n[] [] [1]\n", model), 1) == "optimal"
    for text in "[1] [] []\n", "":
        assert "we may be misreading" in asked(read_like(text, model), 1)


@pytest.mark.parametrize(
    "text",
    [
        written(THREE, 'print("Move disk {d} from {a} to {b}")\n'),
        written(THREE, '    System.out.println("{a} -> {b}");\n'),
        written(THREE, 'echo "{a} to {b}"\n'),
        '(define (go n a b)\n  (if (> n 0) (printf "~a\\n" a)))\n' + written(THREE, "; {a} {b}\n"),
        "".join(f"{i}) {a} to {b}\n" for i, (a, b) in enumerate(SPARE, 1)),
        "Welcome to the towers!\nType A C to move a disk.\nType q to quit.\n",
    ],
)
def test_source_code_and_help_are_not_moves(text):
    assert judged(text).verdict.value == "unreadable"


@pytest.mark.parametrize(
    ("encoding", "template"),
    [
        ("cp1252", "Déplacer le disque {d} de {a} vers {b}\n"),
        ("cp1252", "Déplacer {a} -> {b}\n"),
        ("cp932", "円盤{d}を{a}から{b}へ移動\n"),
        ("gbk", "把{d}从{a}移到{b}\n"),
    ],
)
def test_words_keep_their_letters(encoding, template):
    text = written(THREE, template)
    assert read_text(io.BytesIO(text.encode(encoding))) == text


@pytest.mark.parametrize("data", [b"%PDF-1.4\nA->C\n", b"\x89PNG\r\n\x1a\n\0\0", b"PK\3\4\0\0"])
def test_binary_files_are_named_so(data):
    with pytest.raises(Binary):
        read_text(io.BytesIO(data))
