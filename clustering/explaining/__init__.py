"""What the segments are like, and how good they are."""
