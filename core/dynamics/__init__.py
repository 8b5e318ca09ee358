"""The models' equations: from a state to its net inputs, its response and its energy."""
