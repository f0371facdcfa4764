"""The running table: config, wiring and the loop."""
