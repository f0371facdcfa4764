"""What faces the players: the sign, and the printed rack card."""
