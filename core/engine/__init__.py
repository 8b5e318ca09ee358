"""Runs any dynamics under a plan, and records the run."""
