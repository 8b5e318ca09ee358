"""Examples, pattern sets and icons: data, not code."""
