"""Kits: an assignment without its private part, with an engine to grade it."""
