"""The user's work as one immutable value, and the net and the run that it describes."""
