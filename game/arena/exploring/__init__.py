"""How the bot gets about a place: doors, switches, teleporters, triggers and hazards."""
