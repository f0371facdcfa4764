"""The table's day, between rounds: its tray and drop box, and who sits at it."""
