"""Functions, whose case is a call."""
