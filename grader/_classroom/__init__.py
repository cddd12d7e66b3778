"""Grading a whole class: from what was handed in to a folder of results."""
