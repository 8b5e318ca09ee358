"""Pattern sets, generators, noise and edits."""
