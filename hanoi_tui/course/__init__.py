"""The course: its chapters as data, the tutor that follows their goals, and saved progress."""
