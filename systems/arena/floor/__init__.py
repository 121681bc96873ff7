"""What the floor does to those who walk on it."""
