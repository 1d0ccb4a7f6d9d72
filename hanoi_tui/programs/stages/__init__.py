"""What stands in the towers' place: a row, a grid, a tree, a chain or the call tree."""
