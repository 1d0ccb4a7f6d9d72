"""The program's own files: they are imported as usual, but with the tracer's hooks in them."""

import os
import sys
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType
from typing import Any

from .hooking import HookedCode
from .tracer import Tracer


def compiled(text: str, path: str, tracer: Tracer) -> CodeType:
    tracer.readings[path], code = read_and_compiled(text, path, tracer.offsets[path])
    return code


@lru_cache(maxsize=2)
def read_and_compiled(text: str, path: str, offset: int) -> tuple[HookedCode, CodeType]:
    reading = HookedCode(text, path, offset)
    return reading, compile(reading.tree, path, "exec", dont_inherit=True)


class OwnFiles:
    def __init__(self, tracer: Tracer) -> None:
        self._tracer = tracer
        self._paths = {_canonical(path): path for path in tracer.offsets}

    def install(self) -> None:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        tracer = self._tracer
        own = spec and spec.origin and self._paths.get(_canonical(spec.origin))
        if not spec or not own or not tracer.is_on:
            return None

        class Loader(SourceFileLoader):
            def get_code(self, fullname: str) -> CodeType:
                return compiled(self.get_source(fullname) or "", self.path, tracer)

        spec.origin = own
        spec.loader = Loader(name, own)
        return spec


def _canonical(path: str) -> str:
    return os.path.normcase(os.path.realpath(path))
