"""The middle of the Recall page: the grids, and whatever shows the working of this kind of net."""
