"""The shelf and the model's settings, which stand beside every page."""
