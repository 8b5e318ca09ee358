"""Unit rules: what a unit makes of its net input."""
