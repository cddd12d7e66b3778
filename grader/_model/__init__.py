"""Immutable data, and its stored forms."""
