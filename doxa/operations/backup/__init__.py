"""Writing and restoring backups, and compacting the store by way of one."""
