"""A supervisor's rulings."""
