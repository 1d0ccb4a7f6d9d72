"""A source and a request become a typed trace, in a child process."""
