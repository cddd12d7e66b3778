"""Reading what GCC, Clang and their sanitisers print."""

import re

from grader.translation import phrase, tr

from .c_meanings import undefined_behaviour

Place = tuple[str, int, str]

_REPORTED = re.compile(r"(?:In file included from |\s+from )?(.+?):(\d+)(?::\d+)?[:,](.*)")
_ERROR = re.compile(r" (?:fatal )?error: (.*)", re.IGNORECASE)
_UNLINKED = re.compile(r"(?:undefined reference to|multiple definition of) [`'].*?'")
_FRAME = re.compile(r"^ +#\d+ 0x\w+ in (.*\)(?: const)?|\S+) (.+?):(\d+)(?::\d+)?$", re.M)
_UNDEFINED = re.compile(r"^(.+?):(\d+):\d+: runtime error: (.*)", re.MULTILINE)
_ADDRESS = re.compile(r"ERROR: AddressSanitizer: (?:attempting )?([\w-]+)")
_ASSERTION = re.compile(r"Assertion [`'](.*)' failed")
_THROWN = re.compile(r"after throwing an instance of '(.*)'(?:\n +what\(\): +(.*))?")
_LOCAL_ARRAY = phrase("an index is out of bounds, in a local array")
_MEANINGS = {
    "heap-buffer-overflow": phrase(
        "an index is out of bounds, in memory from malloc, new or a container"
    ),
    "stack-buffer-overflow": _LOCAL_ARRAY,
    "stack-buffer-underflow": _LOCAL_ARRAY,
    "dynamic-stack-buffer-overflow": _LOCAL_ARRAY,
    "global-buffer-overflow": phrase("an index is out of bounds, in a global array"),
    "heap-use-after-free": phrase("memory is used after it was freed"),
    "stack-use-after-scope": phrase("a variable is used after its block has ended"),
    "stack-overflow": phrase("the stack overflows, from endless recursion or a huge local array"),
    "double-free": phrase("memory is freed twice"),
    "SEGV": phrase("a pointer that is null or invalid is followed"),
    "FPE": phrase("an integer is divided by zero"),
}
# These end a checked program, but do a plain one no harm.
_HARMLESS = ("ABRT", "alloc-dealloc-mismatch", "new-delete-type-mismatch")


def errors(output: str) -> list[Place]:
    """An error inside a library's template is put at the student's line that led there."""
    found, own = [], ("", 0)
    for text in output.split("\n"):
        if reported := _REPORTED.match(text):
            if not reported[1].startswith("/"):
                own = reported[1], int(reported[2])
            if error := _ERROR.match(reported[3]):
                found.append((*own, error[1]))
    return found or [("", 0, message) for message in dict.fromkeys(_UNLINKED.findall(output))]


def crash(errors: str) -> tuple[str, list[Place]]:
    undefined, address = _UNDEFINED.search(errors), _ADDRESS.search(errors)
    start = min((found.start() for found in (undefined, address) if found), default=len(errors))
    stack = errors[start:].partition("\n\n")[0]  # Later ones say where the memory came from.
    frames = [(f, int(line), name.partition("(")[0]) for name, f, line in _FRAME.findall(stack)]
    if undefined:
        frames = frames or [(undefined[1], int(undefined[2]), "")]
        return undefined_behaviour(re.sub(r" 0x[0-9a-f]+", "", undefined[3])), frames[::-1]
    if address and address[1] not in _HARMLESS:
        meaning = _MEANINGS.get(address[1])
        return tr(meaning) if meaning else address[1].replace("-", " "), frames[::-1]
    return _last_words(errors), frames[::-1]


def _last_words(errors: str) -> str:
    if failed := _ASSERTION.search(errors):
        if re.match(r"__\w+ <=? (this->)?size\(\)", failed[1]):
            return tr("an index is out of bounds")
        if failed[1] == "!this->empty()":
            return tr("an item is taken from an empty container")
        return tr("the assertion {condition} fails", condition=failed[1])
    thrown = _THROWN.search(errors)
    return ": ".join(filter(None, thrown.groups())) if thrown else ""
