"""The page’s state, and everything that a user can do to it."""
