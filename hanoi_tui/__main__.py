import os
import sys

# `python -m` looks for modules in the current folder first, where a student's select.py may lie.
if os.path.isdir(sys.path[0]) and os.path.samefile(sys.path[0], os.curdir):
    del sys.path[0]

from hanoi_tui.cli import main

raise SystemExit(main())
