"""Small helpers for messages, text and files."""

from grader._intake.names import is_code
from grader._intake.sources import syntax_of
from grader._model.result import in_language_of
from grader._plugins.contracts import LeftOut, Remark
from grader._support.errors import describe_os_error, suggest
from grader._support.files import remove_abandoned, temporary_folder, wait_for_lock
from grader._support.machine import cache_folder, slowness
from grader._support.shell import as_typed
from grader._support.text import listing, printable, text_of
from grader._support.tokens import SYMBOLS, Highlight
from grader._support.translation import ENGLISH
from grader._support.yaml import place_of, read_yaml
