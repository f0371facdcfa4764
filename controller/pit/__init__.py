"""What the pit reads from the log: the tables' days, the players, and the exceptions."""
