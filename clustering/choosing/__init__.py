"""Which segmentation to keep."""
