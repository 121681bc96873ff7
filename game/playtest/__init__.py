"""Runs the bot on a level over many seeds, and summarises the results."""
