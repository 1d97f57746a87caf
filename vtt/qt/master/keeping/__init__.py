"""Looking after campaigns: backups, copies and the bin."""
