"""Edits: functions from one scene to the next. Bad input raises a ValueError for the user to read."""
