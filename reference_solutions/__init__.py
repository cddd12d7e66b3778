"""The algorithms behind every grade, written to be read. Standard library only."""
