"""Each opening of a table: its counts beside its hands, and its printed sheets."""
