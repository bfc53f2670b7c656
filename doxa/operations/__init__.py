"""Running Doxa as a service: keys, spaces, verification and backups."""
