"""Objects that own the core's objects, take the views' intents, and emit read-only snapshots."""
