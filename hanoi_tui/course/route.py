"""The way through the chapters: which step comes next, where to resume, and what is done."""

import random

from hanoi_tui.course.chapters import CHAPTERS, EXERCISES
from hanoi_tui.course.exercise import Show
from hanoi_tui.course.progress import Progress

_KEYS = list(EXERCISES)
_DRAWN = [key for key, (_, exercise) in EXERCISES.items() if exercise.drawn]


def _is_done(key: str, progress: Progress) -> bool:
    return "done" in progress.of(key)


def _required_in(chapter: int) -> list[str]:
    return [exercise.key for exercise in CHAPTERS[chapter - 1].exercises if not exercise.optional]


def _is_finished(chapter: int, progress: Progress) -> bool:
    last = _required_in(chapter)[-1]
    return any(_is_done(key, progress) for key in (_DRAWN if last in _DRAWN else [last]))


def _as_set(key: str, progress: Progress) -> str:
    """In place of a drawn problem: the one under way, or else one that is not done."""
    if key not in _DRAWN:
        return key
    undone = [each for each in _DRAWN if not _is_done(each, progress)]
    under_way = [each for each in undone if progress.of(each)]
    return random.choice(under_way or undone or _DRAWN)


def after(key: str, progress: Progress) -> str | None:
    """Whoever needed the answer to a drawn problem gets a fresh one, while any is left."""
    if key in _DRAWN:
        any_is_left = not all(_is_done(each, progress) for each in _DRAWN)
        if progress.of(key).get("saw_answer") and any_is_left:
            return _as_set(key, progress)
        key = _DRAWN[-1]
    later = _KEYS[_KEYS.index(key) + 1 :]
    return _as_set(later[0], progress) if later else None


def can_skip(key: str, progress: Progress) -> bool:
    """What is optional, pages that were read before, and a second drawn problem."""
    chapter, exercise = EXERCISES[key]
    if exercise.drawn:
        return _is_finished(chapter, progress)
    return exercise.optional or (isinstance(exercise.goal, Show) and _is_done(key, progress))


def after_skipping(key: str, progress: Progress) -> str | None:
    """The steps of a challenge are skipped together."""
    later = _KEYS[_KEYS.index(key) + 1 :]
    if EXERCISES[key][1].optional:
        later = [each for each in later if not EXERCISES[each][1].optional]
    if key in _DRAWN:
        later = [each for each in later if each not in _DRAWN]
    return _as_set(later[0], progress) if later else None


def opening_of(chapter: int, progress: Progress) -> str:
    """Its first exercise that is not done; or its very first, to do it all again."""
    keys = _required_in(chapter)
    if _is_finished(chapter, progress):
        return keys[0]
    return _as_set(next(key for key in keys if not _is_done(key, progress)), progress)


def resumption(progress: Progress) -> str:
    """Where the student left off, which may have been in a version with fewer steps."""
    at = progress.at
    if at not in EXERCISES:
        return opening_of(1, progress)
    if at in _DRAWN:
        return at
    chapter, _ = EXERCISES[at]
    record = progress.of(at)
    if not record and at == _required_in(chapter)[-1]:
        return opening_of(chapter, progress)  # it may have steps that were not seen
    ends_a_chapter = at == CHAPTERS[chapter - 1].exercises[-1].key
    if ends_a_chapter and "done" in record and not record.get("code"):
        following = after(at, progress)
        if following and not progress.of(following):  # the course may have ended here once
            return following
    return at


def standing_in(chapter: int, progress: Progress) -> str:
    done = {key: progress.of(key).get("done") for key in _required_in(chapter)}
    if not _is_finished(chapter, progress):
        return "partly done" if any(done.values()) else "not done"
    if any(done.get(key) == "alone" for key in _DRAWN):  # one of them is enough
        done = {key: how for key, how in done.items() if key not in _DRAWN}
    return "done with help" if "helped" in done.values() else "done alone"
