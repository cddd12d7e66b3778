"""Collecting work: the inputs of a run, the downloads, and whose each hand-in is."""
