"""What surveillance uses: reports, evidence, CCTV text and the console."""
