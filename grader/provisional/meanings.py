"""What a language may use to put its errors in plain words."""

from grader._runtime.python.meanings import meaning_of_exception, meaning_of_syntax_error
from grader._support.meanings import meaning_in
