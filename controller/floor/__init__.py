"""Many tables in PostgreSQL: the floor's copy of each log, and its witness."""
