"""Each figure beside its peer or baseline, measured in one run: `make bench`."""
