"""Areas, tags and triggers in an arena, and parts such as doors and teleporters."""
