"""Whatever a library changes, and however it was reached, is recorded as a plain tracer sees it."""

import os

import pytest

from hanoi_tui.programs.source import Source
from tests.programs.tracing.generating import program
from tests.programs.tracing.test_exactness import assert_exact


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 24))))
def test_a_generated_program(seed, runner, tmp_path):
    path = tmp_path / "generated.py"
    path.write_text(program(seed, with_libraries=True))
    assert_exact(path, runner.run(Source.read(path).request), tmp_path)
