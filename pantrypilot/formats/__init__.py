"""Text in and out: ingredient lines, recipe files, calendars, spreadsheets and links."""
