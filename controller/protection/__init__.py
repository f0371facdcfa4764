"""Finding players who see hidden cards, from their decisions in sealed rounds."""
