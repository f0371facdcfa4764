"""One module for each device. Drivers know wires, and nothing of games."""
