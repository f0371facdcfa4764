"""People, their roles and their secrets."""
