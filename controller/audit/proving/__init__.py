"""Proving a log: its chain, its seals, and that its results follow from its inputs."""
