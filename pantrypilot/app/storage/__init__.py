"""The household, its history and its activity log, kept in a string-to-string store."""
