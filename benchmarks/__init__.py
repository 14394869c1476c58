"""Commensura beside the textbook alternatives, in one run: `python -m benchmarks`."""
