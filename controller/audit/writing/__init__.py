"""Writing the journal: the daemon's side of the log."""
