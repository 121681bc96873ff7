"""Has the bot play a level on many seeds, and sums up how it went."""
