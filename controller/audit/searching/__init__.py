"""Searching a log, in one table's index or on a whole floor."""
