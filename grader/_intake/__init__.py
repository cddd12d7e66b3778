"""From whatever a student handed in to the source text that is run."""
