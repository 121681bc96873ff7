"""The components that any mode may use."""
