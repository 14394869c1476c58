"""The Table, and the ways to make one."""
