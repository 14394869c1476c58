"""Customer segmentation that shows who changes segment when the weights change."""
