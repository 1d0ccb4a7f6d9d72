"""Questions about the next step. The wrong choices are the mistakes that students make."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import permutations
from random import Random, getrandbits

from hanoi_tui.playback.question import Question
from hanoi_tui.puzzle.rules import PEGS, Move, third
from hanoi_tui.puzzle.wording import counted
from hanoi_tui.timeline.game import Game
from hanoi_tui.timeline.timeline import Call, Event, Fate, Moment, Timeline

_RETURNS = Fate.RETURNED, Fate.CACHED
_IN_SIGHT = 72  # characters of a choice that are not cut off in 80 columns


@dataclass
class Quiz:
    right: int = 0
    asked: int = 0
    revealed: int = 0
    missed: Counter[str] = field(default_factory=Counter)  # by kind
    streaks: Counter[str] = field(default_factory=Counter)  # right in a row, by kind
    resting: bool = False  # it hides as much as ever, but asks nothing
    correcting: bool = False  # the next question waits until a correction has been read
    open_book: bool = False  # the roles and the arguments stay in sight
    seed: int = field(default_factory=lambda: getrandbits(32))

    def mark(self, question: Question, choice: int | None) -> bool:
        right = choice is not None and question.choices[choice] == question.answer
        self.streaks[question.kind] = self.streaks[question.kind] + 1 if right else 0
        if choice is None:
            self.revealed += 1
        else:
            self.asked += 1
            self.right += right
            if not right:
                self.missed[question.kind] += 1
        return right

    @property
    def summary(self) -> str:
        if kinds := ", ".join(counted(times, kind) for kind, times in self.missed.most_common()):
            return f"No questions are left. What went wrong: {kinds}."
        return f"No questions are left{', and none went wrong' if self.asked else ''}."

    def question(self, game: Game, now: Moment) -> Question | None:
        """The question about the next step, if there is one.

        Its three choices stay in the same order while it is on screen.
        """
        if now.step == game.last_step or self.resting or self.correcting:
            return None
        part = game.part_at(now.step + 1)
        ahead = game.at(now.step + 1)
        chance = Random(f"{self.seed} {now.step}")
        if ahead.call and ahead.call.line and not _is_plain(ahead.call, ahead.event):
            question = _what_happens(ahead.call, ahead.event, now)
        elif ahead.move:
            question = _which_move(ahead.move, ahead, part, game.about.names)
        elif ahead.call and ahead.event is Event.CALL:
            question = _which_call(ahead.call, now.stack, part, game.about.names)
        elif ahead.call and ahead.call.result and not ahead.call.job:
            question = _what_result(ahead.call, part)
        elif ahead.call and ahead.call.line:
            question = _where_to(ahead.call, ahead.stack, part, chance)
        else:
            return None
        by_look: dict[str, str] = {}
        for choice in question.answer, *question.choices:
            by_look.setdefault(choice[:_IN_SIGHT], choice)
        choices = list(by_look.values())[:3]
        chance.shuffle(choices)
        return question._replace(choices=tuple(choices))


def _is_plain(call: Call, event: Event) -> bool:
    """Whether this is an ordinary call or an ordinary return."""
    if event is Event.CALL:
        return not call.resumed and not call.starts_a_thread
    return call.fate in _RETURNS and not call.pauses and not call.starts_a_thread


def _what_happens(call: Call, event: Event, now: Moment) -> Question:
    running = str(call if event is Event.RETURN or not now.stack else now.stack[-1])
    answer = f"{running} ends"
    why = "it has no more lines to run"
    if event is Event.CALL and call.resumed:
        answer = f"{call} goes on"
        why = "it had only paused"
    elif event is Event.CALL:
        answer = f"{call} begins"
        why = "it runs in a thread of its own"
    elif call.fate is Fate.YIELDED:
        answer = f"{call} yields {call.result}"
        why = "it has come to a yield"
    elif call.fate is Fate.AWAITS:
        answer = f"{call} pauses"
        why = "it has to wait at an await"
    elif call.fate is Fate.RAISED:
        answer = f"{call} raises {call.result}"
        why = "nothing in it catches that"
    other = f"{running} pauses" if call.fate is Fate.RETURNED else f"{running} returns"
    wrong = [f"{running} makes a new call", other]
    return Question("step", "What happens next?", answer, wrong, why)


def _which_move(move: Move, moment: Moment, part: Timeline, names: tuple[str, ...]) -> Question:
    _, source, target = move
    pairs = [(source, target)]
    if source != target:
        pairs += [(source, third(source, target)), (third(source, target), target)]
    answer, *wrong = (f"{names[a]} → {names[b]}" for a, b in [*pairs, *permutations(PEGS, 2)])
    why = "that move was made by hand" if part.by_hand else "that is the program's next move"
    job = moment.stack[-1].job if moment.stack else None
    words = part.about.words
    if job and job[1:] == (source, target):
        own = "ABC" if part.is_solution else names
        why = (
            f"{moment.stack[-1]} has {words.source}={own[source]} and {words.target}={own[target]}"
        )
    return Question("move", "Which move comes next?", answer, wrong, why)


def _which_call(
    call: Call, stack: tuple[Call, ...], part: Timeline, names: tuple[str, ...]
) -> Question:
    arguments = list(call.arguments)
    callers = stack[-1].arguments if stack else ()
    size = _size_argument(call, stack, part.about.words.size)
    pegs = [
        index
        for index in range(len(arguments))
        if index != size
        and call.parameters[index]  # or else it stands for those that are left out
        and "=" not in call.parameters[index]
        and "**" not in call.parameters[index]
    ]

    def with_changes(changes: dict[int, object]) -> str:
        changed = tuple(changes.get(index, value) for index, value in enumerate(arguments))
        return str(call._replace(arguments=changed))

    wrong = [
        with_changes({a: arguments[b], b: arguments[a]}) for a, b in permutations(pegs[::-1], 2)
    ]
    if len(pegs) == 1 and call.job:
        wrong = [with_changes({pegs[0]: name}) for name in names]
    wrong = [choice for choice in wrong if choice != str(call)]
    if size is not None and size < len(callers):
        wrong.insert(1, with_changes({size: callers[size]}))
    if size is not None and not call.job:
        wrong += [with_changes({size: near}) for near in _off_by(arguments[size], -1, 1)]
    if stack and not call.job:  # the calls that it has made, or makes later
        wrong += [str(item) for item in part.inside(stack[-1])[:4]]
    wrong += [str(caller) for caller in reversed(stack[-2:]) if caller.line]
    wrong.append("none")
    why = _why_this_call(call, stack, part, len(pegs))
    return Question("call", "Which call comes next?", str(call), wrong, why)


def _why_this_call(call: Call, stack: tuple[Call, ...], part: Timeline, pegs: int) -> str:
    """The reason for a call's arguments, of which so many may be pegs."""
    words = part.about.words
    if stack and call.name == stack[-1].name and pegs > 2:
        fewer = f"line {call.site} has one disk fewer"
        purpose = call.purpose_in(stack[-1])
        if purpose == "free":
            return f"{fewer}, with {words.spare} and {words.target} swapped"
        if purpose == "cover":
            return f"{fewer}, with {words.source} and {words.spare} swapped"
    if why := part.why_it_is_made(call):
        return why
    if call.site:
        return f"these are the arguments on line {part.about.place(call.site)}"
    return "it is the program's first call"


def _size_argument(call: Call, stack: tuple[Call, ...], name: str) -> int | None:
    """Which argument counts the disks.

    It is the one of this name, or else the first number that differs from the caller's.
    """
    if name in call.parameters:
        return call.parameters.index(name)
    numbers = [index for index, value in enumerate(call.arguments) if str(value).isdecimal()]
    if stack and len(stack[-1].arguments) == len(call.arguments):
        numbers.sort(key=lambda index: call.arguments[index] == stack[-1].arguments[index])
    return numbers[0] if numbers else None


def _off_by(value: object, *changes: int) -> list[str]:
    """The near misses of a whole number. Any other value has none."""
    try:
        return [str(int(str(value)) + change) for change in changes]
    except ValueError:
        return []


def _what_result(call: Call, part: Timeline) -> Question:
    """Ask what a call returns.

    The usual mistake is to hand on what a smaller call returned, or an argument.
    """
    smaller = [item for item in part.inside(call)[:4] if isinstance(item, Call)]
    smaller = [item for item in smaller if item.result and item.fate in _RETURNS]
    wrong = [item.result for item in smaller]
    wrong += [str(text) for name, text in zip(call.parameters, call.arguments, strict=True) if name]
    wrong += _off_by(call.result, 1, 2)
    why = part.why_it_returns(call) or "that is the value that it has worked out"
    if call.fate is Fate.CACHED:
        why = "the cache has it from an earlier call"
    return Question("result", f"What does {call} return?", call.result, [*wrong, "None"], why)


def _where_to(call: Call, stack: tuple[Call, ...], part: Timeline, chance: Random) -> Question:
    def place(line: int, within: Call) -> str:
        brief = within._replace(arguments=(within.job.size, "…")) if within.job else within
        return f"line {part.about.number(line)} of {brief}"

    text = "Where does this call return to?"
    if not stack:
        wrong = [place(call.line, call), *(place(item.site, call) for item in part.inside(call))]
        return Question("return", text, "the main program", wrong, "no other call is waiting")
    caller = stack[-1]
    if not call.site:
        return Question(
            "return", text, "the main program", [place(call.line, call)], "no other call is waiting"
        )
    wrong = [place(caller.line or 1, caller)]
    wrong += [
        place(item.site, caller) for item in part.inside(caller)[:9] if isinstance(item, Call)
    ]
    if len(stack) > 1 and stack[1].site:
        wrong.append(place(stack[1].site, stack[0]))
    chance.shuffle(wrong)
    wrong.append(place(call.line, call))
    why = f"that line called {call}"
    return Question("return", text, place(call.site, caller), wrong, why)
