"""Simulated players: who sits where, and how each of them bets, honestly or not."""
