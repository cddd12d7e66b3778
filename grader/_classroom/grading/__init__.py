"""Grading the work that was collected, once for each that is new."""
