"""The games: their wagers, steps, house options and settlement."""
