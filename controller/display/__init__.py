"""The dealer's screen: its server and its page."""
