"""One question of a quiz. It has a file of its own, so that it can be printed without the quiz."""

from collections.abc import Sequence
from typing import NamedTuple


class Question(NamedTuple):
    kind: str  # "call", "move", "return", "result" or "step"
    text: str
    answer: str
    choices: Sequence[str]
    why: str
