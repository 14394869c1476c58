"""The parts of the Data tab that prepare a table."""
