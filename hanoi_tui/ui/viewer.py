"""The one owner of the view. Every way in which it can change is here."""

from hanoi_tui.playback.view import LESSON_PANES, Brief, View


class Viewer:
    def __init__(self, view: View) -> None:
        self.view = view

    def start_afresh(self, view: View) -> None:
        self.view = view

    def show_the_lesson(self) -> None:
        self.view = self.view._replace(panes=LESSON_PANES, by_hand=False)

    def show_a_run(self) -> None:
        """The panes stay as they are, if the code is among them."""
        if "code" in self.view.panes:
            self.view = self.view._replace(by_hand=False)
        else:
            self.show_the_lesson()

    def choose_panes(self, panes: tuple[str, ...]) -> None:
        self.view = self.view._replace(panes=panes, chosen=True)

    def choose_stage(self, stage: str) -> None:
        self.view = self.view._replace(stage=stage)

    def choose_language(self, language: str) -> None:
        self.view = self.view._replace(language=language)

    def show_brief(self, brief: Brief) -> None:
        self.view = self.view._replace(brief=brief)

    def set_editing(self, editing: bool) -> None:
        self.view = self.view._replace(editing=editing)

    def set_edited(self, edited: bool) -> None:
        self.view = self.view._replace(edited=edited)
