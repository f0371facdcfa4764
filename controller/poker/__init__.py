"""Cards, hand ranking and money. Pure."""
