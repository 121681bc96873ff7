"""The screens of a game across a network: hosting, joining, the lobby and the match."""
