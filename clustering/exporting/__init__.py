"""Every row back out, and the recipe that made the segments."""
