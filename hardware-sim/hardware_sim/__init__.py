"""Virtual devices at the far end of real wires, and what plays on them."""
