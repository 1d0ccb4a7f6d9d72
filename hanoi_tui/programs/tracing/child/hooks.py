"""What the rewritten program calls. Each hook notes what may change, and hands its argument back.

A `site` is the number of a place in the program's text. It ties the hooks of one call together.
"""

from collections import defaultdict
from typing import Any

from .callees import (
    ADDS,
    ANYTHING,
    APPLIES,
    AT_AN_END,
    AT_THE_END,
    AUGMENTS,
    CHANGES,
    HARMLESS,
    NO_RECEIVER,
    NOTHING,
    POPS,
    PRINTS,
    STORES,
    effect_of,
)
from .frames import FrameStack
from .object_reading import member_of

_DOES_NOTHING = NOTHING, NO_RECEIVER


class ThreadHooks:
    def __init__(self, thread: FrameStack) -> None:
        self._thread = thread
        self._files = thread.tracer.offsets

    def called(self, callee: Any, site: int, arguments: int, has_a_key: bool) -> Any:
        """A function that is about to be called. `has_a_key` is as in `sorted(rows, key=f)`."""
        frame = self._thread.running
        effect, receiver = (
            _DOES_NOTHING if id(callee) in HARMLESS else effect_of(callee, self._files)
        )
        if effect == NOTHING and not has_a_key:
            if frame.begun:
                frame.begun.pop(site, None)
            return callee
        if effect == POPS:
            effect = CHANGES if arguments > (receiver is NO_RECEIVER) else AT_THE_END
        given = [callee] if has_a_key or effect == APPLIES else None
        if effect == ANYTHING:
            frame.hand_over(site, callee)
        elif effect == PRINTS:
            frame.hand_over(site, None)
        elif effect in AT_AN_END and arguments:
            pass  # it is noted once its argument is there, which may come from the other end
        elif effect >= CHANGES and receiver is not NO_RECEIVER:
            frame.touch(site, effect, receiver)
        frame.begun[site] = effect, receiver, given
        return callee

    def handed(self, argument: Any, site: int, position: int) -> Any:
        """An argument. One with a star or a keyword has a negative position."""
        frame = self._thread.running
        if site not in frame.begun:
            return argument
        effect, receiver, given = frame.begun[site]
        if effect == ANYTHING:
            frame.hand_over((site, position), argument)
        elif effect >= CHANGES and position < 0:
            frame.hand_over((site, position), argument if receiver is NO_RECEIVER else receiver)
        elif effect >= CHANGES and position == 0 and receiver is NO_RECEIVER:
            frame.touch(site, CHANGES if effect == ADDS else effect, argument)
        elif effect in AT_AN_END and position == 0:
            if frame.touched:
                frame.finish_with(receiver)
            frame.touch(site, effect, receiver)
        elif effect == ADDS and position == 0:
            frame.touch(site, ADDS, receiver, argument)
        if given:
            given.append(argument)
            if callable(argument) and effect_of(argument, self._files)[0] != NOTHING:
                frame.hand_over((site, position), given)
                frame.begun[site] = ANYTHING, receiver, None
        return argument

    def changed(self, thing: object, site: int) -> object:
        """An object whose field is set or deleted."""
        self._thread.running.touch(site, CHANGES, thing)
        return thing

    def augmented(self, thing: object, site: int, field: str) -> object:
        self._thread.running.touch(site, AUGMENTS, thing, field)
        return thing

    def stored(self, thing: object, site: int, has_a_key: bool) -> object:
        """An object whose item is set or deleted. A slice counts as deleted, having no one key."""
        frame = self._thread.running
        kind = type(thing)
        effect = CHANGES
        if kind is not list and kind is not dict:
            effect = effect_of(member_of(kind, "__setitem__"), self._files)[0]
        if effect == ANYTHING:
            frame.hand_over(site, thing)
        elif not has_a_key:
            frame.touch(site, CHANGES, thing)
        frame.begun[site] = thing if effect == CHANGES else None
        return thing

    def key(self, key: object, site: int) -> object:
        frame = self._thread.running
        frame.touch(site, STORES, frame.begun.pop(site, None), key)
        return key

    def read(self, thing_and_site: tuple[object, int]) -> object:
        """An object whose item is read."""
        thing, site = thing_and_site
        if issubclass(type(thing), defaultdict):
            self._thread.running.touch(site, ADDS, thing)
        return thing
