"""Applying the markers' tables to scores. The page that writes them is a plugin."""
