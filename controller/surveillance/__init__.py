"""What surveillance uses: a round's evidence, CCTV text and the console."""
