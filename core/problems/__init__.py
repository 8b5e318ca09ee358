"""Problems that a net solves by lowering its energy."""
