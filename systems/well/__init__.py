"""What Blocks and Siege share: the pile of settled minos, and the bag of pieces."""
