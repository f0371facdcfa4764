"""Progressives at the table: its own meters, and shares of those that the floor keeps."""
