"""The components that Blocks and Siege share."""
