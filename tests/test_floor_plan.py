"""The package can be read from the bottom up, and a name leads to one place."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import hanoi_tui

PACKAGE = Path(hanoi_tui.__file__).parent


@pytest.fixture(scope="module")
def nodes():
    """All the syntax nodes of each file, by its path from the package's parent."""
    return {
        path.relative_to(PACKAGE.parent): list(ast.walk(ast.parse(path.read_bytes())))
        for path in sorted(PACKAGE.rglob("*.py"))
        if "examples" not in path.relative_to(PACKAGE).parts
    }


def module_name(path):
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__")


def imported_by(path, nodes, modules):
    """Wherever the import stands: at the top, in a function or under TYPE_CHECKING."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), module_name(path.parent))
            for alias in node.names:
                member = f"{origin}.{alias.name}"
                yield member if member in modules else origin


def used_twice(names_and_paths):
    paths = defaultdict(list)
    for name, path in names_and_paths:
        paths[name].append(path.as_posix())
    return {name: found for name, found in paths.items() if len(found) > 1}


def test_no_files_import_each_other_in_a_ring(nodes):
    modules = set(map(module_name, nodes))
    imports = {module_name(path): set(imported_by(path, nodes[path], modules)) for path in nodes}
    assert "hanoi_tui.puzzle.rules" in imports["hanoi_tui.timeline.timeline"]
    TopologicalSorter(imports).prepare()  # its CycleError lists the ring


def test_no_file_name_is_used_twice(nodes):
    assert used_twice((path.name, path) for path in nodes if path.name != "__init__.py") == {}


def test_no_class_name_is_used_twice(nodes):
    classes = [
        (node.name, path) for path in nodes for node in nodes[path] if type(node) is ast.ClassDef
    ]
    assert used_twice(classes) == {}
