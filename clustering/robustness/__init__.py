"""Which segments are in the data, and which came from the ruler."""
