"""What lies under `World`: columns, caches, the event log, snapshots and the hash."""
