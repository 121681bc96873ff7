"""Where new things come from: stages, waves, drops and summons."""
