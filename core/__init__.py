"""The models and their analysis, with no Qt."""
