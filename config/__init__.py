"""The sample table config and each game's defaults."""
