"""From columns and plain settings to a fitted transform, and with a recipe to a Space."""
