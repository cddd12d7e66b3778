"""Verdicts and points. Nothing here words a verdict, or knows a language."""
