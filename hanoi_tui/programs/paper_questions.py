"""Questions about a program's run, to be answered on paper from its whole text.

A question names a call only by its number, and offers no choices. It holds no value of the run, so
it cannot give away the answer to another.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice

from hanoi_tui.playback.question import Question
from hanoi_tui.programs.trace import Trace
from hanoi_tui.programs.tracing.values import shown
from hanoi_tui.timeline.timeline import Call, Event, Fate

_MOST_CALLS = 40  # that a student can be asked to follow by hand
_LONGEST_VALUE = 80  # characters
_RESULT = "return"  # stands among the names of parameters, and cannot be one
_OUTSIDE = {"input", "open", "id", "hash", "eval", "exec"}
_PREDICTABLE = {
    *("__future__", "abc", "bisect", "collections", "copy", "dataclasses", "decimal", "enum"),
    *("fractions", "functools", "heapq", "itertools", "json", "math", "operator", "pprint"),
    *("re", "string", "sys", "typing"),
}


def unknown_on_paper(trace: Trace) -> str:
    """What the run may depend on besides the program's text, or "" if nothing."""
    for node in trace.listing.nodes:
        match node:
            case ast.alias(name) | ast.Attribute(attr=name) if name in ("argv", "stdin"):
                return f"sys.{name}"
            case ast.Call(ast.Name(name)) if name in _OUTSIDE:
                return f"{name}()"
            case ast.Import(names):
                for module in names:
                    if module.name.partition(".")[0] not in _PREDICTABLE:
                        return f"the module {module.name}"
            case ast.ImportFrom(name) if (name or "").partition(".")[0] not in _PREDICTABLE:
                return f"the module {name or '.'}"
            case ast.Set([_, _, *_]) | ast.SetComp() | ast.Call(ast.Name("set"), [_]):
                return "the order of a set"
    return ""


def paper_questions(trace: Trace, first_step: int) -> list[Question]:
    """Questions about the first calls, from this step on. No function has an answer twice."""
    calls = list(islice(_calls(trace), _MOST_CALLS))
    followed_to = calls[-1].first_step + 1 if len(calls) == _MOST_CALLS else trace.last_step
    values = [_values(trace, call, call.last_step <= followed_to) for call in calls]
    # To ask for a value only where it is None, say, would tell which calls are base cases.
    unwritable = {
        (call.line, key)
        for call, texts in zip(calls, values, strict=True)
        for key, text in texts.items()
        if not _is_writable(text)
    }
    with_a_result = {call.line for call in calls if call.result}
    unwritable |= {(call.line, _RESULT) for call in calls if call.line not in with_a_result}
    namesakes = Counter({call.line: call.name for call in calls}.values())
    code = trace.about.source.replace(" ", "")
    numbers: Counter[int] = Counter()  # by the function's line
    questions: dict[tuple[int, str], Question] = {}
    for call, texts in zip(calls, values, strict=True):
        numbers[call.line] += 1
        is_outermost = trace.recording.calls[trace.entry_of(call)].depth == 1
        # The code spells these out, and a comment or a test beside them may have their results.
        if is_outermost or str(call).replace(" ", "") in code or call.first_step < first_step:
            continue
        name = f"call {numbers[call.line]} of {call.name}"
        if namesakes[call.name] > 1:
            name += f" (line {call.line})"
        if asked := {key: texts[key] for key in texts if (call.line, key) not in unwritable}:
            question = _question(trace, call, name, asked)
            questions.setdefault((call.line, question.answer), question)
    return list(questions.values())


def _calls(trace: Trace) -> Iterator[Call]:
    """Each time that a function with a name of the program's own choosing begins to run."""
    for step in range(trace.last_step):
        moment = trace.at(step)
        call = moment.call
        if moment.event is not Event.CALL or not call or not call.line:
            continue
        is_named = not call.name.endswith((">", "__"))
        if is_named and not call.resumed and call.fate is not Fate.CACHED:
            yield call


def _values(trace: Trace, call: Call, ends_soon: bool) -> dict[str, str]:
    """Its arguments as they were when it began, and its result."""
    recorded = trace.recording.calls[trace.entry_of(call)]
    text_of = partial(shown, trace.recording.heap, room=_LONGEST_VALUE)
    texts = {key: text_of(value, recorded.start) for key, value in recorded.values.items()}
    if ends_soon and call.fate is Fate.RETURNED and not call.pauses:
        texts[_RESULT] = text_of(recorded.left_with, recorded.left_at)
    return texts


def _is_writable(text: str) -> bool:
    """Whether a student could write it down: it is no object, no long float, and not cut short."""
    try:
        ast.literal_eval(text)
    except (SyntaxError, ValueError, TypeError):
        return False
    return not re.search(r"…|\.\d{5}", text)


def _question(trace: Trace, call: Call, name: str, values: dict[str, str]) -> Question:
    given = [key for key in values if key != _RESULT]
    answers = [f"{key} = {values[key]}" for key in given]
    sentences = []
    reasons = []
    if given:
        verb = "is" if len(given) == 1 else "are"
        sentences.append(f"What {verb} {', '.join(given)} when {name} begins?")
        reasons.append(trace.why_it_is_made(call))
    if _RESULT in values:
        sentences.append(f"What does {'it' if given else name} return?")
        answers.append(f"returns {values[_RESULT]}")
        reasons.append(trace.why_it_returns(call))
    why = "; ".join(filter(None, reasons))
    return Question("call", " ".join(sentences), ", ".join(answers), (), why)
