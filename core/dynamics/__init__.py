"""Unit rules, schedules, compiled kernels, and the recorded run with its verdict."""
