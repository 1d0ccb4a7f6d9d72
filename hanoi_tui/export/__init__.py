"""The app's own rows as GIF, PNG, SVG and PDF pictures."""
