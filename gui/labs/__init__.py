"""The lab sheet, which docks beside any page."""
