"""The work behind `check`, `replay` and `run`: gathering files, marking them, and reporting."""
