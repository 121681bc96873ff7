"""The internals of `World`: columns, esper's context, caches, the event log, snapshots and the hash."""
