"""The recipe, the operations on it, and its stored formats."""
