"""Encoding values and writing them out, with nothing but the standard library."""

from grader._model.values.codec import NotPlain, encode
from grader._model.values.display import building, literal, show_answer
from grader._model.values.objects import Thrown, thrown
