"""Finding an assignment and its suite, and calling its author's code."""
