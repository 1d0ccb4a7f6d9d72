"""The panes beside and below the towers, one a file."""
