"""Start the installed app in a pseudo-terminal, watch it solve a puzzle, and quit it.

It needs pywinpty on Windows, and ptyprocess elsewhere. The caller sets the time limit.
"""

import sys
from contextlib import suppress

import pyte

if sys.platform == "win32":
    from winpty import PtyProcess
else:
    from ptyprocess import PtyProcessUnicode as PtyProcess

screen = pyte.Screen(80, 24)
stream = pyte.Stream(screen)
app = PtyProcess.spawn(["hanoi-tui", "3"], dimensions=(screen.lines, screen.columns))
screen.write_process_input = app.write  # it answers questions, as a terminal does
try:
    while not any("Solved: 3 disks in 7 moves" in line for line in screen.display):
        stream.feed(app.read())
finally:
    print("\n".join(screen.display).encode("ascii", "replace").decode())

app.write("q")
with suppress(EOFError):
    while True:
        app.read()
app.wait()
sys.exit(app.exitstatus != 0)
