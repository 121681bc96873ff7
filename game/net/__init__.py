"""Play across a network. This layer knows commands and hashes, and no mode. See docs/network.md.

`Host` keeps the seats, and its `Referee` puts all commands in one order. Each player, the host's own
included, is a `Guest`, whose `Match` runs ahead of the referee by `Prediction`. They talk through `Link`s.
Only `listener` and `dialer` touch sockets, on a thread of their own; the rest is given the time.
"""
