"""Text in and out: ingredient lines, recipe files, calendars, backups and links."""
