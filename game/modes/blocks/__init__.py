"""Blocks: pieces fall into a well, and full rows clear."""
