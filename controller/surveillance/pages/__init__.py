"""The routes behind each of the console's pages."""
