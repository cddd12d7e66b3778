"""The author's side of functions and classes."""
