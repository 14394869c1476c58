"""From a Table and a Recipe to a Space."""
