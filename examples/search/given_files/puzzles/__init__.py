"""The problems that students search. They get this package, and do not change it."""

from .maze import Maze
from .problem import Problem

__all__ = ["Maze", "Problem"]
