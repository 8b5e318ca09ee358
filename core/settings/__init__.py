"""Typed declarations of every setting."""
