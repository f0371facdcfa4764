"""The journal, its seals, and the sealed files."""
