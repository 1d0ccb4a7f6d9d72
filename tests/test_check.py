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
from hanoi_tui.homework.judging.verdict import check
from hanoi_tui.homework.report import Task
from hanoi_tui.puzzle.recorded import Recorded
from tests import plain

SAMPLES = Path(__file__).parent / "samples"


def expectations(folder):
    with (SAMPLES / folder / "expected.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [pytest.param(SAMPLES / folder / row["file"], row, id=row["file"]) for row in rows]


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


@settings(max_examples=400)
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


@settings(max_examples=400)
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


@settings(max_examples=300)
@given(st.binary() | st.text().map(str.encode) | st.text("ABC0123 \n,[]->").map(str.encode))
def test_no_input_ends_in_a_traceback(data):
    assert check(io.BytesIO(data), Task()).message


@given(st.lists(st.integers(0, 8), max_size=30), st.integers(0, 600))
def test_the_fast_scan_agrees_with_the_model(extra, legal):
    pairs = [3 * "ABC".index(a) + "ABC".index(b) for _, a, b in plain.moves(10)[:legal]] + extra
    route, position, length = Recorded(Towers.stacked(10), bytes(pairs)), "A" * 10, 0
    for pair in pairs:
        if not (following := plain.after(position, str(Peg(pair // 3)), str(Peg(pair % 3)))):
            break
        position, length = following, length + 1
    assert (route.length, str(route.towers_after(route.length))) == (length, position)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids such file names")
def test_students_text_stays_text(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = "=cmd[bold]\x1b[31m;+1"
    Path(name).write_text("\x1b]0;title\x07[red]hello\x9b\n" + written(THREE))
    for files in [name], [name, name]:
        out = cli("check", *files)[1]
        assert "=cmd[bold]?[31m" in out
        assert out.replace("\n", "").isprintable()
    [row] = csv.DictReader(io.StringIO(cli("check", name, "--csv")[1]))
    assert (row["file"], row["verdict"]) == ("'=cmd[bold]?[31m;'+1", "optimal")


@pytest.mark.parametrize("endless", ["'A->B\\n' * 9999", "'x' * 999999"])
def test_endless_input_is_refused(endless):
    code = f"import sys\nwhile True: sys.stdout.write({endless})"
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", code], **quiet) as writer:
        report = check(writer.stdout, Task())
        writer.kill()
    assert "limit" in report.message
