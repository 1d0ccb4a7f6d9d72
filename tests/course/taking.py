"""Opening the course at one step, and running what is in its editor."""

from hanoi_tui.course.progress import Progress
from tests.driving import eventually, is_running, launched, rest, shown


def at_step(key):
    Progress().go_to(key)
    Progress().note(key, {"helped": False})
    return launched(["learn"])


async def run(pilot, code=None, key="ctrl+r"):
    if code:
        pilot.app.workshop.set_text(code)
    await pilot.press(key)
    await eventually(lambda: not is_running(pilot.app))
    await rest(pilot)


def prose(pilot):
    """The screen, without the breaks between its lines."""
    return " ".join(shown(pilot).replace("┃", " ").split())
