"""Classes, whose case is a script of steps."""
