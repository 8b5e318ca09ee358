"""What the window shows of a scene, worked out with no Qt."""
