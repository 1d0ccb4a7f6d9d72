"""What the modes, the menus and the workshop know of the app."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from textual.screen import Screen

from hanoi_tui.puzzle.notation import BadInput
from hanoi_tui.ui.commands import Controls
from hanoi_tui.ui.main_screen import MainScreen

if TYPE_CHECKING:
    from hanoi_tui.feedback.program import Program


class Host(Controls, Protocol):
    main: MainScreen
    complaint: BadInput | None

    @property
    def program(self) -> "Program | None": ...
    async def open(self, dialog: Screen[None]) -> None: ...
    def call_later(self, callback: Callable[..., object], *arguments: Any) -> bool: ...
    def exit(self) -> None: ...
