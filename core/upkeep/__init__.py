"""Keeps a history whole for a lifetime: backups, salvage, and merging two logs."""
