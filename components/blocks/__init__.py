"""The data of Blocks: its rule sets, and the state of each player's well."""
