"""An autograder for algorithm assignments."""
