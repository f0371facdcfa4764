"""The state machine for any game, and its public view. Pure."""
