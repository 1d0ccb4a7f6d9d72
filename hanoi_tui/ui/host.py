"""What the menus, the workshop and the classroom know of the app."""

from collections.abc import Callable
from typing import Any, Protocol

from textual.screen import Screen

from hanoi_tui.ui.commands import Controls
from hanoi_tui.ui.main_screen import MainScreen


class Host(Controls, Protocol):
    main: MainScreen

    async def open(self, dialog: Screen[None]) -> None: ...
    def call_later(self, callback: Callable[..., object], *arguments: Any) -> bool: ...
    def exit(self) -> None: ...
