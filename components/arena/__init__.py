"""The components that ZomZom and Siege share."""
