"""Exact house edges, from the games' own settlement.

A table checks its side bets with the modules here, so only `solvers` and `usual` need NumPy. They
lead to `solving`, which plays the main games; `counting` writes the counts that are shipped.
"""
