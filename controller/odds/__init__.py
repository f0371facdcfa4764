"""Exact house edges, from the games' own settlement."""
