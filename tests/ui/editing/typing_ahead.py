"""Keys that do not wait for the app, and runs that the app does not wait for."""

import threading

from textual import events


def burst(pilot, *keys):
    for key in keys:
        pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))


def threads_have_ended():
    """Those that wait for a run. Each has handed its result to the app by then."""
    return not any("in_a_thread" in thread.name for thread in threading.enumerate())
