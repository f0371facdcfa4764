"""The public view: all that a display may know of a table. Pure."""
