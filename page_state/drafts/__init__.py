"""A new column or a filter while it is being written, before it changes anything."""
