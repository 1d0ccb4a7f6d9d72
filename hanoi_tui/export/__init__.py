"""The app's own rows as GIF, PNG and SVG pictures."""
