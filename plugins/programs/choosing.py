"""From a submission to the program in it: its language, its main file and its other files."""

import re
from collections.abc import Collection, Mapping
from itertools import permutations

from msgspec.structs import replace

from grader import Frame, Submission
from grader.provisional.kinds import (
    Ungradable,
    code_texts,
    goes_with,
    is_test,
    language_of,
    languages,
    original_stem,
    resembles,
    stem,
    suffix_of,
)
from grader.provisional.support import listing
from grader.translation import tr

from .stored import ProgramCode, StoredProgram, as_bytes

_ALIKE = 0.7  # The share of their distinct tokens that two versions of a file have in common.


def program_in(
    submission: Submission, name: str, allowed: Collection[str] = (), starters: Collection[str] = ()
) -> tuple[ProgramCode, list[str]]:
    """Return it, and the other files in which a program starts. Raises Ungradable.

    `allowed` names languages, or is empty for all. `starters` holds texts that are not work.
    """
    texts = code_texts(submission)
    named = (file for file in texts if submission.main in ("", file))
    written = {file: language for file in named if (language := language_of(file))}
    if not written:
        raise Ungradable("missing", _nothing_to_grade(submission, allowed))
    work = [f for f in written if texts[f] is None or _is_work(texts[f] or "", starters)]
    work = [f for f in work if not allowed or written[f].name in allowed] or work or [*written]
    starting = [f for f in work if written[f].is_main(texts[f] or "")] or work
    main = _main_among({file: texts[file] or "" for file in starting}, name)
    language = written[main]
    if allowed and language.name not in allowed:
        problem = tr(
            "{file} is in {language}, but this assignment allows only {allowed}",
            file=main,
            language=language.title,
            allowed=_titles(allowed),
        )
        raise Ungradable("error", problem)
    if (text := texts[main]) is None:
        problem = tr("{file} is not plain text: hand in the code itself", file=main)
        raise Ungradable("error", problem, Frame(main, 1))
    if not text.strip():
        problem = tr("{file} holds no code: was it saved before it was handed in?", file=main)
        raise Ungradable("missing", problem)
    sources = {f: t for f, t in texts.items() if t is not None and goes_with(main, f)}
    others = (file for file in starting if texts[file] != text and not _is_aside(file))
    rivals = [file for file in others if not _is_named(file, sources)]
    return ProgramCode(language.name, main, sources), rivals


def _is_work(text: str, starters: Collection[str]) -> bool:
    return bool(text.strip()) and all(text.split() != starter.split() for starter in starters)


def _main_among(texts: Mapping[str, str], name: str) -> str:
    files = [file for file in texts if not _is_aside(file)] or [*texts]
    unused = [file for file in files if not _is_named(file, texts)] or files
    candidates = (
        [file for file in unused if stem(file).lower() == name.lower()]
        or [file for file in unused if stem(file).lower().strip("_") == "main"]
        or [file for file in files if stem(file).lower() == name.lower()]
        or [file for file in unused if resembles(file, name)]
        or unused
    )
    depth = min(file.count("/") for file in candidates)
    candidates = sorted(file for file in candidates if file.count("/") == depth)
    if len({texts[file] for file in candidates}) > 1:
        found = listing(candidates)
        problem = tr("several files could be your program ({files}): hand in one", files=found)
        raise Ungradable("missing", problem)
    return candidates[0]


def _is_aside(file: str) -> bool:
    return is_test(file) or stem(file) == "tempCodeRunnerFile"  # An editor's scratch file.


def versions_among(code: ProgramCode) -> list[str]:
    """List helper files that are named alike and read alike, of which a compiler takes only one."""
    language, found = languages()[code.language], set[str]()
    helpers = {f: text for f, text in code.sources.items() if not language.is_main(text)}
    tokens = {
        f: set(re.findall(r"\w+|\S", text)) for f, text in helpers.items() if not _is_aside(f)
    }
    for one, other in permutations(tokens, 2):
        first, second = stem(one).lower(), stem(other).lower()
        if not second.startswith(first) or suffix_of(one) != suffix_of(other):
            continue
        likeness = len(tokens[one] & tokens[other]) / (len(tokens[one] | tokens[other]) or 1)
        differ = helpers[one].split() != helpers[other].split()
        if differ and (first == second or likeness > _ALIKE):
            found |= {one, other}
    return sorted(found)


def _is_named(file: str, texts: Mapping[str, str]) -> bool:
    """Say whether another file of its language uses it, as a module or a class."""
    if (name := original_stem(file)) == "main":
        return False
    word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    others = (f for f in texts if original_stem(f) != name and goes_with(file, f))
    return any(name in texts[other] and word.search(texts[other]) for other in others)


def _nothing_to_grade(submission: Submission, allowed: Collection[str]) -> str:
    if submission.notes and not submission.files:
        return submission.notes[0]
    if not (others := [*submission.files, *submission.unread]):
        return tr(
            "the submission is empty: hand in a program in {languages}", languages=_titles(allowed)
        )
    return tr(
        "there is no program in {languages}, only {files}",
        languages=_titles(allowed),
        files=listing(others),
    )


def _titles(allowed: Collection[str]) -> str:
    titles = [e.title for e in languages().values() if not allowed or e.name in allowed]
    *first, last = titles or [tr("any language")]
    return tr("{first} or {last}", first=", ".join(first), last=last) if first else last


def with_included(code: ProgramCode, program: StoredProgram) -> ProgramCode:
    key = code.language if code.language in program.included else ""
    texts, folder = program.included.get(key, {}), code.main[: code.main.rfind("/") + 1]
    added = {folder + name: text for name, text in texts.items() if goes_with(code.main, name)}
    data = {name: as_bytes(text) for name, text in texts.items() if folder + name not in added}
    data |= program.included_data.get(key, {})
    # A program opens them from where it runs, or from where its own file is.
    data |= {folder + name: content for name, content in data.items()}
    return replace(code, main=_start(code, added), sources=code.sources | added, data=data)


def _start(code: ProgramCode, added: dict[str, str]) -> str:
    """An included file starts the program if it is called `main`, or if the student's cannot."""
    language = language_of(code.main)
    assert language
    drivers = [f for f in added if language_of(f) == language and language.is_main(added[f])]
    named = [file for file in drivers if stem(file).lower().strip("_") == "main"]
    needed = [] if language.is_main(code.sources[code.main]) else drivers
    return (*named, *needed, code.main)[0]
