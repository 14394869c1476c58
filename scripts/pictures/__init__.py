"""The manual's pictures, taken of the real app. `scripts/make_pictures.py` runs them."""
