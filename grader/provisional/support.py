"""Small helpers for messages, text and files."""

from grader._support.cache import cache_folder
from grader._support.errors import suggest
from grader._support.locks import remove_abandoned, temporary_folder, wait_for_lock
from grader._support.speed import slowness
from grader._support.text import listing, printable, text_of
from grader._support.translation import ENGLISH
from grader._support.yaml import place_of, read_yaml
