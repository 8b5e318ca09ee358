"""Pattern readers and writers, and the workspace format."""

SUFFIX = ".alab"
