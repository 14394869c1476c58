"""How far the segments hold, and whether the data has natural groups."""
