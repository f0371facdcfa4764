"""The chips on the felt: their stakes, their locks, and what moves afterwards."""
