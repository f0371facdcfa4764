"""A whole simulated table, played in the browser."""
