"""The runtime of whole programs, in any language that a plugin describes."""
