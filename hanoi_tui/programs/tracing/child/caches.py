"""A hit in `lru_cache` runs no Python, so it is seen by a wrapper around the cache."""

import functools
import sys
from collections.abc import Callable
from types import FunctionType
from typing import Any

from .protocol import CACHED, CALL
from .tracer import Tracer

_real_lru_cache: Any = functools.lru_cache


def show_hits(tracer: Tracer) -> None:
    def watched(cached: Any) -> Any:
        function = cached.__wrapped__
        if type(function) is FunctionType and function.__code__.co_filename in tracer.offsets:
            return _watching(cached, function, tracer)
        return cached

    @functools.wraps(_real_lru_cache)
    def lru_cache(*arguments: Any, **options: Any) -> Any:
        made = _real_lru_cache(*arguments, **options)
        if hasattr(made, "cache_info"):  # it was used without brackets
            return watched(made)
        return lambda function: watched(made(function))

    vars(functools)["lru_cache"] = lru_cache  # functools.cache calls it by this name


def _watching(cached: Any, function: FunctionType, tracer: Tracer) -> Callable[..., Any]:
    @functools.wraps(function)
    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        thread = tracer.hooks.thread
        plan = tracer.plans.get(id(function.__code__))
        calls_before = plan.calls if plan else 0
        thread.wrappers += 1
        try:
            result = cached(*arguments, **keywords)
        finally:
            thread.wrappers -= 1
        if plan and plan.calls == calls_before and not plan.pauses and tracer.is_on:
            given = _bound(function, plan.written_parameters, arguments, keywords)
            caller = thread.running
            value_of = tracer.objects.value_of
            caller.catch_up()
            site = thread.site_of(sys._getframe(1), plan.name)
            entry = thread.begin(CALL, caller, plan.number, site, tuple(map(value_of, given)))
            thread.records.append((CACHED, entry, plan.line, value_of(result)))
        return result

    for name in "cache_info", "cache_clear", "cache_parameters":
        setattr(wrapper, name, getattr(cached, name))
    return wrapper


def _bound(
    function: FunctionType,
    parameters: tuple[str, ...],
    arguments: tuple[object, ...],
    keywords: dict[str, object],
) -> list[object]:
    """What each parameter would have been given."""
    positional = parameters[: function.__code__.co_argcount]
    defaults = zip(reversed(positional), reversed(function.__defaults__ or ()), strict=False)
    given = dict(defaults) | (function.__kwdefaults__ or {}) | keywords
    given |= zip(positional, arguments, strict=False)
    names = {name.strip("=") for name in parameters}
    extra = {"*": arguments[len(positional) :]}
    extra |= {"**": {key: keywords[key] for key in keywords if key not in names}}  # type: ignore[dict-item]
    return [extra.get("*" * name.count("*"), given.get(name.strip("="))) for name in parameters]
