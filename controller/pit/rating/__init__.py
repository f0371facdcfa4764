"""The players: who played each hand, their cash, and their ratings."""
