"""The steps of the last chapter. The help fades from blanks to an empty editor."""

from functools import partial

from hanoi_tui.course import exercise_code, lessons, problems
from hanoi_tui.course.exercise import Code, Exercise
from hanoi_tui.playback.keys import RUN
from hanoi_tui.programs.feedback import judge_value
from hanoi_tui.programs.feedback.problem import Problem

_STEP_THROUGH = "Press `s` to step through its calls, or `j` through its lines."


def returning_a_value(
    problem: Problem, starter: str, answer: str, intro: str, example: object = None
) -> Code:
    """Saved as a file, the code is called with the example, or else with the last one shown."""
    call = problem.call(example or problem.shown[-1])
    judge = partial(judge_value.judge, problem)
    return Code(starter, answer, intro, call, judge, disks=0, problem=problem)


def praise_for(inputs: str) -> str:
    """There are many right ways, so it says nothing of how the code is written."""
    return f"It is right for all the {inputs} that were tried. {_STEP_THROUGH}"


# fmt: off
def _nested(key: str, task: str, problem: Problem, answer: str, last_hint: str) -> Exercise:
    intro = ("`thing` is a list, or a number inside one. `isinstance(x, list)` tells which, and "
             "`for x in thing:` visits each item. Write the `def` line too.")
    hints = ("Which smaller problems of the same kind are inside `[1, [2, 3]]`?",
             "Each item of the list is a smaller problem. Go through the items with `for`, and "
             f"trust `{problem.name}` with each of them.",
             last_hint)
    goal = returning_a_value(problem, "", answer, intro)
    return Exercise(key, task, goal, praise_for("lists"), hints, drawn=True)


STEPS = (
    Exercise("digit-sum", "1 of 5: digit_sum(n) adds up the digits of n. Fill in each ___.",
             returning_a_value(
                 problems.DIGIT_SUM, exercise_code.DIGIT_SUM_WITH_BLANKS, exercise_code.DIGIT_SUM,
                 "Choose a smaller number whose digit sum would help. `57 // 10` is 5, and "
                 f"`57 % 10` is 7. Tab finds the next ___, and {RUN} runs the code."),
             praise_for("numbers"),
             ("The digit sum of which smaller number would help you with 1234?",
              "123 would, and only the 4 is missing. `1234 // 10` is 123, and `1234 % 10` is 4.",
              "A number under 10 is its own digit sum. For any other, add its last digit to "
              "`its_sum`.")),
    Exercise("reverse", "2 of 5: reverse(text) returns the text backwards. Fill in each ___.",
             returning_a_value(
                 problems.REVERSE, exercise_code.REVERSE_WITH_BLANKS, exercise_code.REVERSE,
                 "Now you choose the smallest case too. `'cat'[0]` is 'c' and `'cat'[1:]` is 'at'. "
                 "After a run, Esc and then s step through your own calls."),
             praise_for("strings"),
             ("Which shorter text, once it is reversed, would nearly give you 'pots' from 'stop'?",
              "'top' would: it gives 'pot'. `text[1:]` is all but the first letter, and `text[0]` "
              "is the first.",
              "The empty text is its own reverse. For any other, `+` puts the first letter after "
              "`backwards`.")),
    Exercise("count-evens", "3 of 5: count_evens(numbers) returns how many of them are even.",
             returning_a_value(
                 problems.COUNT_EVENS, exercise_code.COUNT_EVENS_IN_OUTLINE,
                 exercise_code.COUNT_EVENS,
                 "A number x is even if `x % 2 == 0`. Write your lines under each comment, and use "
                 "a smaller call in place of a loop."),
             praise_for("lists"),
             ("The answer for which shorter list would help you with `[2, 7, 6, 5]`?",
              "The one for `[7, 6, 5]`. `numbers[1:]` is all but the first number, and "
              "`numbers[0]` is the first.",
              "The empty list has 0. For any other, take the count of the rest, and add 1 if the "
              "first number is even.")),
    Exercise("ways", "4 of 5: ways(n) counts the ways up n stairs, by 1 or 2 stairs at a time.",
             returning_a_value(
                 problems.WAYS, exercise_code.first_line_of(exercise_code.WAYS), exercise_code.WAYS,
                 "There are three ways up 3 stairs: 1+1+1, 1+2 and 2+1. As with the towers, one "
                 "smaller call may not be enough."),
             praise_for("staircases"),
             ("Your first stride climbs 1 or 2 of the n stairs. How many can be left?",
              "Either n-1 stairs are left, or n-2. Every way up begins in one of those two ways, "
              "so add their counts.",
              "`ways(2)` would call `ways(0)`, and so miss `n == 1`. So answer both 1 stair and 2 "
              "stairs without a call.")),
    _nested("deep-sum", "5 of 5: write deep_sum(thing), the sum of all the numbers in a list.",
            problems.DEEP_SUM, exercise_code.DEEP_SUM,
            "The smallest case is a number, which is its own sum. For a list, add up the answers "
            "for its items."),
    _nested("deep-count", "5 of 5: write deep_count(thing), which counts the numbers in a list.",
            problems.DEEP_COUNT, exercise_code.DEEP_COUNT,
            "The smallest case is a number, which counts as 1. For a list, add up the answers for "
            "its items."),
    _nested("flatten", "5 of 5: write flatten(thing), which returns the numbers as one flat list.",
            problems.FLATTEN, exercise_code.FLATTEN,
            "The smallest case is a number, which gives a list of just itself. For a list, join "
            "the answers for its items with `+`."),
    Exercise("recap", "What you have learned.", lessons.RECAP, optional=True),
)
# fmt: on
