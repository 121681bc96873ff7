"""What every mode runs on: `World`, `System`, `Event`, the random generator and storage."""
