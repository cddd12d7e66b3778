"""Turning an assignment's checks.py into a stored suite."""
