"""The chapters. A task fits one line of 80 columns, and anything else said fits two."""

from hanoi_tui.course import exercise_code, judges, lessons, problems
from hanoi_tui.course.exercise import Calculate, Chapter, Code, Exercise, Predict, Solve
from hanoi_tui.playback.key_names import DELETE_LINE, HINT, LINE_DOWN, LINE_UP, RUN, SKIP, UNDO
from hanoi_tui.puzzle.rules import Peg
from hanoi_tui.timeline.solver_code import SOLVER

_THREE_PARTS = (
    "For more disks, remember the block: n-1 disks go to the spare, one disk goes to the target, "
    "and the n-1 follow it."
)


def _repair(right: str, mistake: tuple[str, str], call: str, intro: str) -> Code:
    """The mistake is a piece of the right program, and what stands in its place."""
    return Code(right.replace(*mistake), right, intro, call, blaming=False)


def _rung(starter: str, answer: str, disks: int, intro: str) -> Code:
    """A function for one size, on the way up from `move_two` to `hanoi`."""
    name = answer.removeprefix("def ").partition("(")[0]
    call = f'{name}("A", "B", "C")'
    is_complete = starter.startswith(answer)
    return Code(starter, answer, intro, call, judges.one_rung, disks, read_only=is_complete)


def _numbered(heading: str, *exercises: Exercise) -> tuple[Exercise, ...]:
    """Each task begins with its place. Only one of the drawn is set, so they share the last."""
    total = len({"drawn" if each.drawn else each.key for each in exercises})
    return tuple(
        each._replace(task=f"{heading.format(min(place, total), total)} {each.task}")
        for place, each in enumerate(exercises, 1)
    )


# fmt: off
_PLAY = (
    Exercise("welcome", "This course teaches you to think recursively.", lessons.WELCOME),
    Exercise("play-rules", "The puzzle, with two disks.", lessons.RULES),
    Exercise("play", "Move all three disks to C, one at a time, never a larger on a smaller.",
             Solve(3),
             "Did you see it? Disk 3 could move only with disks 1 and 2 together on another peg."),
)
_THINK_BIG = (
    Exercise("think-idea", "A trick for tall towers.", lessons.BLOCK),
    Exercise("think-block", "Here you can carry disks 1-5 as one block. Get all six to C in three "
             "goes.", Solve(2, block=5),
             "Block aside, largest across, block on top. But a real hand carries only one disk. "
             "Is the block a cheat?",
             ("Disk 6 has to reach C, so nothing may be on it, and nothing on C.",
              "The block must wait on B. Press r, and then a b, a c, b c.")),
    Exercise("think-open", "The block is no cheat.", lessons.OPEN_BLOCK),
    Exercise("think-roles", "Each peg has a role.", lessons.ROLES),
    Exercise("think-other-pegs", "Carry this tower from its source, C, to its target, B.",
             Solve(2, source=Peg.C, target=Peg.B, roles=True),
             "Other letters, but three moves are still enough: source to spare, source to target, "
             "spare to target."),
    Exercise("think-two", "Those three moves, as a function. Read it, and run it with Enter.",
             _rung(exercise_code.MOVE_TWO, exercise_code.MOVE_TWO, 2,
                   "`move(x, y)` takes a disk from peg x to y. The names on line 1 are parameters, "
                   "and get values by position: in `move_two(A, B, C)`, spare is B."),
             "▶ follows the line that runs. `move_two` carries a block of two from the first peg "
             "that it is given to the last. The middle one is its spare."),
    Exercise("think-three",
             "Type source, spare or target in each ___. While one is left, Tab finds it.",
             _rung(f"{exercise_code.MOVE_THREE_WITH_BLANKS}\n{exercise_code.MOVE_TWO}",
                   exercise_code.MOVE_THREE, 3,
                   "Position counts, not names: `move_two(x, y, z)` carries two disks from x to "
                   "z. Line 2 must get them out of the way, and line 4 put them on disk 3."),
             "That is why the pegs swap: the spare of `move_three` is the target of the first "
             "block, and the source of the second.",
             ("On line 2 the block goes from source to spare. So source comes first, and spare "
              "comes last.",
              "On line 4 it goes from spare to target. The peg that is left goes in the middle.")),
    Exercise("think-four", "move_four looks just like move_three. Press Enter to see it work.",
             _rung(f"{exercise_code.MOVE_FOUR}\n{exercise_code.MOVE_THREE}\n{exercise_code.MOVE_TWO}",
                   exercise_code.MOVE_FOUR, 4,
                   "Block aside, largest across, block on top. Only the name of the function that "
                   "carries the block is different."),
             "move_five and move_six would be the same three lines again. So one function can do "
             "for them all."),
    Exercise("think-big", "One function for every size.", lessons.FOLD),
)
_TRACE = (
    Exercise("trace-example", "An example with two disks, line by line.", lessons.EXAMPLE),
    Exercise("trace", "Now with three disks: say what comes next.",
             Predict(3, "trace-example"),
             "Each call has its own n and pegs, and returns to the line that made it."),
)
_ASSEMBLE = (
    Exercise("assemble", "Put the lines in order, and delete the two that do not belong.",
             Code(exercise_code.SHUFFLED, SOLVER,
                  f"↑ and ↓ choose a line. {LINE_UP} moves it up, {LINE_DOWN} moves it down, and "
                  f"{DELETE_LINE} deletes it. {UNDO} undoes that. {RUN} tries the code."),
             "It is right for 1 to 6 disks. The smaller disks go aside, the largest goes "
             "across, and the smaller ones go on top.",
             ("Begin with `if n == 1:` and one move to the target. All the rest goes "
              "under `else:`.",
              "Two lines do not belong: a call that is no smaller, and a move to the spare.",
              _THREE_PARTS)),
)
_REPAIR = _numbered(
    "Program {} of {} has one mistake.",
    Exercise("repair-1", f"Run it with {RUN}, watch, and mend it.",
             _repair(exercise_code.SHIFT, ("== 0", "== 1"), 'shift("A", "C", "B", 3)',
                     "`shift` takes `count` disks from `start` to `end`; `via` is its spare. Its "
                     "base case makes no move: `return` just ends the call."),
             "Mended. A base case has to do its whole job: one move for one disk, or nothing "
             "for 0 disks.",
             ("With one disk there is still something to do. What does this program do then?",
              "Only a job of 0 disks needs no move. Look at the test on line 2.")),
    Exercise("repair-2", f"Run it with {RUN}, watch, and mend it.",
             _repair(exercise_code.CARRY, ("other, there, here", "other, here, there"),
                     'carry(3, "A", "C", "B")',
                     "`carry` takes `height` disks from `here` to `there`; `other` is its spare. "
                     "With 0 disks its test is False and it does nothing: the base case."),
             "Mended. The second call takes the block from where it waits to where it has to be.",
             ("`carry` takes its disks from the first peg that it is given to the second.",
              "After line 4, the block is on `other`, and has to go to `there`.")),
    Exercise("repair-3", f"Run it with {RUN}, watch, and mend it.",
             _repair(exercise_code.SEND, ("away, size-1", "away, size"), 'send("C", "A", "B", 3)',
                     "`send` takes `size` disks from `home` to `away`; `rest` is its spare. This "
                     "time the peg that they go to comes first."),
             "Mended. Every call has to be smaller, or the base case is never reached.",
             ("`size` has to get nearer to 0 with every call. Does it?",
              "Compare the last value on line 4 with that on line 6.")),
)
_WRITE = (
    Exercise("write", f"Write it yourself: take n disks from source to target. {RUN} runs it.",
             Code(exercise_code.first_line_of(SOLVER), SOLVER,
                  "`move(source, target)` takes one disk from the one peg to the other. Begin with "
                  f"the base case. {HINT} gives a hint."),
             "It is right for 1 to 6 disks.",
             ("Start with the smallest job. If n is 1, which one move does it?", _THREE_PARTS,
              "Trust the function: `hanoi(n-1, source, target, spare)` takes the block from the "
              "source to the spare.")),
)
_COUNT = (
    Exercise("count-idea", "How many moves does it take?", lessons.COUNT),
    Exercise("count-4", "f(3) is 7. What is f(4), the number of moves for 4 disks?",
             Calculate(4, (), lambda n: 15,
                    {8: "8 would be the block once, and disk 4. But the block moves twice.",
                     14: "14 would be the block twice, with no move for disk 4.",
                     16: "16 would be the block twice, and two moves for disk 4. It needs one."},
                    "{} would leave {half} moves for each trip of the block, which takes 7."),
             "Yes: f(4) = 7 + 1 + 7 = 15.",
             ("Four disks take a block of three, one move, and the block again.",
              "7 + 1 + 7 is 15.")),
    Exercise("count-5", "f(4) is 15. What is f(5)?",
             Calculate(5, (), lambda n: 31,
                    {16: "16 would be the block once, and disk 5. But the block moves twice.",
                     23: "23 would add 8 again. But the whole block of four has to move twice.",
                     30: "30 would be the block twice, with no move for disk 5."},
                    "{} would leave {half} moves for each trip of the block, which takes 15."),
             "Yes: f(5) = 15 + 1 + 15 = 31. Every disk doubles the work, and adds one.",
             ("It is f(4), one move, and f(4) again.", "15 + 1 + 15 is 31.")),
    Exercise("count-n", "It goes 1, 3, 7, 15, 31. Give f(n) as a formula in n; 2^3 means 2*2*2.",
             Calculate(5, (), lambda n: 2**n - 1), "Yes: f(n) = 2^n - 1.",
             ("Add 1 to each: 2, 4, 8, 16, 32.", "Those are 2^n, so it is 2^n - 1.")),
    Exercise("count-map-idea", "Could there be a shorter way?", lessons.MAP),
    Exercise("count-map", "What is the fewest moves from the top corner to the start of a bridge?",
             Calculate(3, ("map",), lambda n: 3,
                    {4: "4 would include the bridge itself, which is the move of disk 3.",
                     7: "7 is the whole way to C. Count only the lines before the bridge."},
                    "{} would be the moves that take disks 1 and 2 off disk 3. Count the lines."),
             "Yes. Every way to C crosses a bridge: at least 3 moves to it, 1 over it, and 3 "
             "from it. So nothing is shorter than 7.",
             ("Count the lines down the side of the top triangle. Or try it, with a, b and c.",
              "Disks 1 and 2 must both get off disk 3, onto one peg. That takes 3 moves.")),
    Exercise("count-64",
             "A legend says the world ends when 64 disks are moved. Pegs show their counts.",
             Calculate(64, (), None),
             "Your solver would do it. But f(64) is 2^64 - 1, and at one move a second that "
             "takes 585 billion years."),
)
_ON_YOUR_OWN = (
    Exercise("own-example", "A recursion that hands values back.", lessons.COMING_BACK),
    problems.MOVES,
    Exercise("own-rule", f"An optional challenge, with a new rule. {SKIP} skips it.",
             lessons.NEW_RULE, optional=True),
    Exercise("own-creep-by-hand", "Move both disks to C. Every move has to begin or end on B.",
             Solve(2, by_the_middle=True),
             "Disk 2 needs two moves. For the first, disk 1 has to be on C, and for the second it "
             "has to be back on A.",
             ("Disk 2 has to go to B first. Where must disk 1 be for that?",
              "Disk 1 goes to C, disk 2 to B, disk 1 back to A, disk 2 to C, and disk 1 to C.",
              "Press r, and then a b, b c, a b, c b, b a, b c, a b, b c."),
             optional=True),
    Exercise("own-creep", "Write creep, for n disks. Every move has to begin or end on middle.",
             Code(exercise_code.first_line_of(exercise_code.CREEP), exercise_code.CREEP,
                  "`middle` is always B. Think big: where must the block be for each of the two "
                  "moves of the largest disk?",
                  'creep(3, "A", "B", "C")', judges.by_way_of_the_middle, 2),
             "It is right for 1 to 6 disks. Another rule, but the same way of thinking.",
             ("The largest disk needs two moves: to the middle, and on. For the first, the block "
              "must be on the target.",
              "For its second move, the block must be back on the source. Trust `creep` to carry "
              "it between the two ends.",
              "Block across, largest to the middle, block back, largest on, block across. With 0 "
              "disks, do nothing."),
             optional=True),
)
_PROBLEMS = _numbered("{} of {}:", *problems.WITHOUT_TOWERS)
_WITHOUT_TOWERS = (
    *(problem for problem in _PROBLEMS if not problem.drawn),
    Exercise("nested-example", "Lists inside lists.", lessons.NESTED),
    *(problem for problem in _PROBLEMS if problem.drawn),
    Exercise("recap", "What you have learned.", lessons.RECAP, optional=True),
)
# fmt: on

CHAPTERS = (
    Chapter("Play", _PLAY),
    Chapter("Think big", _THINK_BIG),
    Chapter("Trace", _TRACE),
    Chapter("Assemble", _ASSEMBLE),
    Chapter("Repair", _REPAIR),
    Chapter("Write", _WRITE),
    Chapter("Count", _COUNT),
    Chapter("On your own", _ON_YOUR_OWN),
    Chapter("Without towers", _WITHOUT_TOWERS),
)
EXERCISES = {
    exercise.key: (number, exercise)
    for number, chapter in enumerate(CHAPTERS, 1)
    for exercise in chapter.exercises
}
