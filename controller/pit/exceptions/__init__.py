"""What an auditor reads each morning. `listing.exceptions` gives it."""
