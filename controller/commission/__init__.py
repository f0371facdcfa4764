"""Setting a table up: its first config, its checks, and its wiring."""
