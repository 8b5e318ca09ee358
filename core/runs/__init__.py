"""What a run means: its states by name, its verdict, and which memories are stable."""
