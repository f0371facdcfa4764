"""A report's rows: what each adds up, and what chance allows."""
