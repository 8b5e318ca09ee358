"""Pattern readers and writers, and the workspace format."""
