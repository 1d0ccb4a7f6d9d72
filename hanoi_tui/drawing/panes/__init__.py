"""The panes beside and below the stage, one a file. `PANES` in playback/view.py lists them."""
