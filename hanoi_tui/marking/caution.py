"""A remark that asks the teacher to look at a submission."""


class Caution(str):
    """A note that the reports for people put on a `!` line."""
