"""The state machine for any game. Pure. Begin with machine.py."""
