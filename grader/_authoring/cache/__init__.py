"""Keeping built suites, and telling whether one still fits its assignment."""
