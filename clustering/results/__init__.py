"""From a table and a recipe to segments, and who moved."""
