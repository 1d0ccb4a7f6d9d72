"""The dialog that lists the keys."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from hanoi_tui.ui.commands import GROUPS
from hanoi_tui.ui.dialogs import Dialog

_FEW_KEYS = 16  # which need no headings


class Help(Dialog):
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (76, "wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1,enter,space", "close", priority=True),
        Binding("q,Q", "app.leave", priority=True),
    ]

    def __init__(self, titles: dict[str, str]) -> None:
        """`titles` has the titles of the commands that work now."""
        super().__init__("Keys")
        self._titles = titles

    def contents(self) -> ComposeResult:
        groups = [
            Content("\n").join(
                [Content.styled(title if len(self._titles) > _FEW_KEYS else "", "bold underline")]
                + [
                    Content.assemble(
                        (f"{self.plain(command.shown):<9}", "bold $text-primary"),
                        self._titles[name],
                    )
                    for name, command in commands.items()
                    if name in self._titles
                ]
            )
            for title, commands in GROUPS.items()
            if commands.keys() & self._titles.keys()
        ]
        with Horizontal():
            for column in groups[: len(groups) // 2], groups[len(groups) // 2 :]:
                yield Static(Content("\n").join(column))
