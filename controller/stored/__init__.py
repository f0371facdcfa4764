"""The forms in which things are stored, and the way from each older form to today's."""
