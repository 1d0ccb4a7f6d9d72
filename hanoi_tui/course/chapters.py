"""The seven chapters. A task fits one line of 80 columns, and anything else said fits two."""

from collections.abc import Callable
from typing import NamedTuple

from hanoi_tui.timeline.listings import SOLVER


class Solve(NamedTuple):
    """By hand. With a block, disk 1 stands for so many disks, and the fewest moves are needed."""

    disks: int
    block: int = 0


class Predict(NamedTuple):
    """Every step, and then each kind of question that was missed, until it is answered right."""

    disks: int


class Code(NamedTuple):
    """Code that the grader passes. After the last hint comes the solver itself."""

    starter: str
    blaming: bool = True


class Answer(NamedTuple):
    """A number or a formula that agrees with a function of n. With none, just look."""

    disks: int
    pane: str
    truth: Callable[[int], int] | None


class Exercise(NamedTuple):
    key: str  # in the progress file, so it never changes
    task: str
    goal: Solve | Predict | Code | Answer
    praise: str
    hints: tuple[str, ...] = ()


class Chapter(NamedTuple):
    title: str
    exercises: tuple[Exercise, ...]


_SIGNATURE, _IF, _BASE, _ELSE, _FREE, _MOVE, _COVER = SOLVER.splitlines(keepends=True)
_SHUFFLED = (
    _SIGNATURE
    + _COVER
    + _IF
    + _MOVE
    + "        hanoi(n, source, target, spare)\n"
    + _ELSE
    + "        move(source, spare)\n"
    + _FREE
    + _BASE
)
_THREE_MOVES = (
    "For more disks, remember the block: n-1 disks go to the spare, one disk goes to the target, "
    "and the n-1 follow it."
)
_ORDER = "The order is hanoi(n, source, spare, target): a call takes its disks to its last peg."


def _repair(number: int, program: str, praise: str, *hints: str) -> Exercise:
    task = f"Program {number} of 3 has one mistake. Run it, watch what it does, and mend it."
    return Exercise(f"repair-{number}", task, Code(program, blaming=False), praise, hints)


# fmt: off
CHAPTERS = (
    Chapter("Play", (Exercise(
        "play", "Move all three disks to C, one at a time, never a larger on a smaller.", Solve(3),
        "Did you see it? Disk 3 could move only with disks 1 and 2 together on another peg."),)),
    Chapter("Think big", (Exercise(
        "think-big", "Now you can carry disks 1-5 as one block. Get all six to C in three moves.",
        Solve(2, block=5),
        "Block aside, largest across, block on top. And how does the block move? In just the same "
        "way, with one disk fewer. That is recursion.",
        ("Disk 6 has to reach C, so nothing may be on it, and nothing on C.",
         "The block must wait on B. Press r, and then a b, a c, b c.")),)),
    Chapter("Trace", (Exercise(
        "trace", "This code makes those three moves. Follow it, and predict each step.", Predict(3),
        "Each call has its own n and pegs, and returns to the line that made it."),)),
    Chapter("Assemble", (Exercise(
        "assemble", "Put the lines in order, and delete the two that do not belong.",
        Code(_SHUFFLED),
        "It is right for every size. The base case stops it, and the rest is your three moves.",
        ("Begin with `if n == 1:` and one move to the target. All the rest goes under `else:`.",
         "Two lines do not belong: a call that is no smaller, and a move to the spare.",
         _THREE_MOVES)),)),
    Chapter("Repair", (
        _repair(1, SOLVER.replace(_BASE, "        return\n", 1),
                "Mended. However the recursion stops, the smallest disk has to be moved too.",
                "With one disk there is still something to do. What does this program do then?",
                "When n is 1 it has to move(source, target), in place of `return`."),
        _repair(2, SOLVER.replace(_COVER, "        hanoi(n-1, spare, target, source)\n"),
                "Mended. The second call takes the block from the spare to the target.",
                _ORDER, "Line 7 should be hanoi(n-1, spare, source, target)."),
        _repair(3, SOLVER.replace(_FREE, "        hanoi(n, source, target, spare)\n"),
                "Mended. Every call has to be smaller, or the base case is never reached.",
                "Watch n in the call stack. It has to get nearer to 1 with every call.",
                "Line 5 should be hanoi(n-1, source, target, spare)."))),
    Chapter("Write", (Exercise(
        "write", "Write it yourself. move(a, b) takes the top disk of peg a to peg b.",
        Code(_SIGNATURE + "    "),
        "It is right for every size. You have written a recursive solver from nothing.",
        ("Start with the smallest job. If n is 1, which one move does it?", _THREE_MOVES,
         "To move the block, trust the function: hanoi(n-1, source, target, spare) takes it from "
         "the source to the spare.")),)),
    Chapter("Count", (
        Exercise("count-4", "f(n) is the number of moves for n disks, and f(3) is 7. What is f(4)?",
                 Answer(4, "tree", lambda n: 15), "Yes: f(4) = 7 + 1 + 7 = 15.",
                 ("Four disks take a block of three, one move, and the block again.",
                  "7 + 1 + 7 is 15.")),
        Exercise("count-5", "f(4) is 15. What is f(5)?", Answer(5, "tree", lambda n: 31),
                 "Yes: f(5) = 15 + 1 + 15 = 31. Every disk doubles the work, and adds one.",
                 ("It is f(4), one move, and f(4) again.", "15 + 1 + 15 is 31.")),
        Exercise("count-n", "It goes 1, 3, 7, 15, 31. Give f(n) as a formula; ^ is a power.",
                 Answer(5, "tree", lambda n: (1 << n) - 1), "Yes: f(n) = 2^n - 1.",
                 ("Add 1 to each: 2, 4, 8, 16, 32.", "Those are 2^n, so it is 2^n - 1.")),
        Exercise("count-map",
                 "Each dot is a position, each line a move. How far is corner A from a bridge?",
                 Answer(3, "map", lambda n: 3),
                 "Yes. Every way to C crosses a bridge: at least 3 moves to it, 1 over it, and 3 "
                 "from it. So nothing is shorter than 7.",
                 ("A bridge is a move of disk 3. Try moves with a, b and c, and watch the map.",
                  "Disks 1 and 2 must both get off disk 3, onto one peg. That takes 3 moves.")),
        Exercise("count-64", "In the legend, the world ends when 64 disks have been moved.",
                 Answer(64, "counting", None),
                 "Seven lines would do it, with never more than 64 calls open. They would only "
                 "need time."))),
)
# fmt: on
EXERCISES = {e.key: (number, e) for number, c in enumerate(CHAPTERS, 1) for e in c.exercises}
