"""The only code that knows Textual."""

import os

# Textual reads this when it is imported. At its usual 60, a key waits most of a frame to be seen.
os.environ.setdefault("TEXTUAL_FPS", "240")
os.environ.pop("TEXTUAL_DISABLE_KITTY_KEY", None)  # see terminal/kitty.py
