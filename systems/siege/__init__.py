"""The rules that join the other modes' systems into Siege."""
