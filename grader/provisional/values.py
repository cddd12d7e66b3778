"""Encoding values and writing them out, with nothing but the standard library."""

from grader._model.values.codec import NotPlain, encode
from grader._model.values.display import Shown, literal, show_around
from grader._model.values.objects import Thrown, attributes, thrown
