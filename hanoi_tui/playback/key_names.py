"""The keys that messages name. The table of commands binds them from here.

Each arrives in VS Code's terminal, in macOS Terminal, and from a keyboard without function keys.
"""

RUN = "Ctrl+R"
SAVE = "Ctrl+S"
ORIGINAL = "Ctrl+O"
UNDO = "Ctrl+Z"
LINE_UP = "Ctrl+U"
LINE_DOWN = "Ctrl+D"
DELETE_LINE = "Ctrl+L"
HINT = "Ctrl+T"
EARLIER_HINT = "Ctrl+B"
SKIP = "Ctrl+N"
END_OF_INPUT = "Ctrl+D"
QUIT = "Ctrl+C"
