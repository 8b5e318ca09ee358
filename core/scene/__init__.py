"""The user's work as one immutable value, and what follows from it."""
