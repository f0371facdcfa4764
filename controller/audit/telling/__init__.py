"""Telling what happened, from the records: a round step by step, and a meter's account."""
