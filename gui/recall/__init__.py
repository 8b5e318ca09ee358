"""The Recall page."""
