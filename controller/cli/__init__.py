"""The tablectl command."""
