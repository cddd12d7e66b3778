"""Small helpers for messages, text and files."""

from grader._support.errors import suggest
from grader._support.text import listing, printable, text_of
