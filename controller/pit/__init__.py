"""What the pit reads from the log: the tables' days, totals, players and exceptions."""
