"""All that a spare Pi needs: taking a backup, and starting a new log from one."""
