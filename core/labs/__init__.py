"""Lab exercises: data files whose answers the engine works out, a variant for each student."""
