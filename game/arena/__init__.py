"""Code shared by the arena modes: level parts and checks, set-up, the system order and the bot."""
