"""Which of a submission's files is the one to grade."""

import re
from collections.abc import Collection, Sequence

from grader._intake import names
from grader._model.submission import Ungradable
from grader._support.text import listing
from grader._support.translation import tr

from .outline import imported_words, written_names


def choose(
    texts: dict[str, str], broken: Collection[str], name: str, functions: Collection[str]
) -> tuple[str, list[str]]:
    """Return the main file, and the other files that hold different work on the functions.

    `broken` files have no text, but one of them is chosen if it seems to be the work.
    """
    texts = {file: text for file, text in texts.items() if not is_from_a_kit(file, text)}
    files = [*texts, *broken]
    if not files:
        problem = tr("there is no {name}.py, only the kit's own tests", name=name)
        raise Ungradable("missing", problem)
    if len(files) == 1:
        return files[0], []
    mentioning = [file for file, text in texts.items() if any(f in text for f in functions)]
    work = {file: written_names(texts[file]) & {*functions} for file in mentioning}
    # A kit's own files draw pictures with functions of the same names.
    working = [f for f in mentioning if work[f] and "grader" not in imported_words(texts[f])]
    working = [file for file in working if not is_test(file)] or working
    expected = [file for file in files if names.stem(file).lower() == name.lower()]
    similar = [file for file in files if resembles(file, name) and not is_test(file)]
    candidates = (
        _nearest([f for f in expected if f in broken or f in working or _relays(f, texts, working)])
        or [file for file in working if names.original_stem(file).lower() == name.lower()]
        or _without_parts(working, work, texts)
        or [file for file in similar if file in broken]
        # The rest only decides where to look for the cause: a class, a typo, an untouched starter.
        or [file for file in mentioning if _has_methods(texts[file], functions)]
        or _nearest(expected)
        or similar
        or list(broken)
        or [file for file in mentioning if not is_test(file)]
        or [file for file in files if not is_test(file)]
        or files
    )
    distinct = {texts.get(file, file) for file in candidates}
    if len(distinct) > 1:
        found = listing(candidates)
        if working:
            problem = tr(
                "several files could be your work ({files}): hand in one, or call it {name}.py",
                files=found,
                name=name,
            )
        else:
            problem = tr(
                "none of your files ({files}) defines {functions}",
                files=found,
                functions=listing(functions),
            )
        raise Ungradable("missing", problem)
    main = min(candidates, key=lambda file: (file.count("/"), len(file), file))
    imported = imported_words(texts.get(main, ""))
    rivals = [f for f in working if texts[f] not in distinct and names.stem(f) not in imported]
    return main, rivals


def shared_out(texts: dict[str, str], functions: Sequence[str]) -> list[Collection[str]]:
    """Group the functions by file, if each is written in one alone, and no file gathers them."""
    own = [
        f for f, text in texts.items() if not is_test(f) and "grader" not in imported_words(text)
    ]
    work = {file: found for file in own if (found := written_names(texts[file]) & {*functions})}
    written = [name for found in work.values() for name in found]
    gathered = {*written, "*"} & {
        word
        for file in own
        if _relays(file, texts, [other for other in work if other != file])
        for word in {*imported_words(texts[file]), *re.findall(r"import +(\*)", texts[file])}
    }
    if len(work) < 2 or len({*written}) < len(written) or gathered:
        return [functions]
    first, *rest = sorted(work.values(), key=len, reverse=True)
    return [first | ({*functions} - {*written}), *rest]


def resembles(file: str, name: str) -> bool:
    """Whether the file is called something like "Knights Tour (2).py"."""
    return _letters(name) in _letters(names.stem(file))


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def is_test(file: str) -> bool:
    stem = names.stem(file).lower()
    in_folder = file.split("/")[-2:-1] in (["test"], ["tests"])
    return in_folder or stem.startswith("test") or stem.endswith(("_test", "_tests", "conftest"))


def is_from_a_kit(file: str, text: str) -> bool:
    return is_test(file) and "run_check(" in text and "grader" in imported_words(text)


def _nearest(files: list[str]) -> list[str]:
    """Prefer the file nearest the top, and then a plain .py, which is what was asked for."""
    rank = {file: (file.count("/"), not file.endswith(".py")) for file in files}
    best = min(rank.values(), default=None)
    return [file for file in files if rank[file] == best]


def _relays(file: str, texts: dict[str, str], working: list[str]) -> bool:
    """Whether the file takes names from another that holds work, as in `from search import *`."""
    parts = {part for other in working for part in (names.stem(other), *other.split("/"))}
    lines = (line.split(None, 2) for line in texts[file].split("\n") if line.startswith("from "))
    return any(parts & {*words[1].split(".")} for words in lines if len(words) == 3)


def _without_parts(
    working: list[str], work: dict[str, set[str]], texts: dict[str, str]
) -> list[str]:
    """Drop each file from which another imports functions that it does not define itself."""
    if len(working) < 2:
        return working
    imports = {file: imported_words(texts[file]) for file in working}
    stems = {file: names.stem(file) for file in working}
    return [
        part
        for part in working
        if not any(stems[part] in imports[f] and work[f].isdisjoint(work[part]) for f in working)
    ] or working


def _has_methods(text: str, functions: Collection[str]) -> bool:
    headers = [f"def {function}(" for function in functions]
    return any(space + header in text for header in headers for space in " \t")
