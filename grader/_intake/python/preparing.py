"""From a submission to the code that a worker loads: its main file, and what that imports."""

import sys
from collections.abc import Collection, Sequence

from grader._intake import names
from grader._intake.archives import MB
from grader._model.submission import PythonCode, Submission, Ungradable
from grader._support.text import listing
from grader._support.translation import tr

from .choosing import choose, is_test, resembles, shared_out
from .decoding import sources_of
from .notebooks import SourceText
from .outline import imported_words, path_words, written_names

MAX_TOTAL_CHARACTERS = 2 * MB
MAX_TOTAL_LINES = 100_000
MAX_SOURCES = 400  # Files, and those that notebooks write.
_OTHER_ARCHIVES = (".7z", ".gz", ".rar", ".tar", ".tgz")


def prepare(
    submission: Submission, name: str, functions: Collection[str], layout: Sequence[str] = ()
) -> PythonCode:
    """Find the file that defines `functions`, and the modules it imports, or raise Ungradable.

    `layout` lists the modules that students are told to write, if `name` is one of them.
    """
    wanted, name = name, name.replace(".", "/")
    if not submission.files:
        raise Ungradable("missing", _nothing_to_grade(submission, name))
    sources, broken, notes = _decode_all(submission)
    eligible = [*sources, *broken]
    if layout[1:]:
        eligible = _files_for(wanted, layout, functions, sources, broken)
    elif submission.main:
        eligible = [f for f in eligible if submission.main in (f, f.rpartition("/")[0])]
    texts = {file: sources[file].text for file in eligible if file in sources}
    name = name.rpartition("/")[2]
    main, rivals = choose(texts, [file for file in eligible if file in broken], name, functions)
    if main in broken:
        raise broken[main]
    if not texts[main].strip():
        problem = tr("{file} holds no code: was it saved before it was handed in?", file=main)
        raise Ungradable("missing", problem)

    flags = []
    if rivals:
        others = listing(rivals)
        notes.append(tr("{main} was graded, and not {rivals}", main=main, rivals=others))
        if any(resembles(rival, name) for rival in rivals):
            flags.append(
                tr(
                    "{file} was graded, but {others} may be a later version",
                    file=main,
                    others=others,
                )
            )
    elif len(texts) > 1 and names.stem(main) != name:
        notes.append(tr("{file} was graded, in place of {name}.py", file=main, name=name))
    if len(texts) > 1 and is_test(main):
        flags.append(tr("{file} was graded, though it is named like a test", file=main))
    if (submission.notes or len(sources) + len(broken) < len(submission.files)) and not (
        submission.main or names.stem(main) == name
    ):
        flags.append(tr("{file} was graded, but some files were not read", file=main))

    modules = _imported_modules(main, sources, broken, layout[1:] and layout)
    module = next((m for m, file in modules.items() if file == main and "." not in m), None)
    module = wanted if layout else module or (name if name not in modules else "__submission__")
    modules[module] = main
    used = {file: sources.get(file, SourceText("")) for file in modules.values()}
    for file, source in used.items():
        if source.escapes:
            notes.append(
                tr(
                    "line {line} of {file} works only in a notebook, and was skipped",
                    line=source.escapes[0],
                    file=file,
                )
            )
    elsewhere = used[main].not_run.keys() & functions
    elsewhere -= written_names(texts[main]) if elsewhere else set()
    return PythonCode(
        module,
        modules,
        {file: source.text for file, source in used.items()},
        tuple(notes),
        tuple(flags),
        {file: source.cells for file, source in used.items() if source.cells is not None},
        {file: str(broken[file]) for file in used if file in broken},
        {function: used[main].not_run[function] for function in elsewhere},
    )


def _files_for(
    module: str,
    layout: Sequence[str],
    functions: Collection[str],
    sources: dict[str, SourceText],
    broken: Collection[str],
) -> list[str]:
    """Go by a file's name or, failing that, by what it defines."""
    found = [file for file in (*sources, *broken) if names.holds_module(file, module)] or [
        file
        for file, source in sources.items()
        if written_names(source.text) & {*functions}
        and not any(names.holds_module(file, other) for other in layout)
    ]
    if not found:
        files = [f"{each.replace('.', '/')}.py" for each in (module, *layout)]
        problem = tr("there is no {file}: hand in {files}", file=files[0], files=listing(files[1:]))
        raise Ungradable("missing", problem)
    return found


def written_apart(submission: Submission, functions: Sequence[str]) -> list[Collection[str]]:
    """Group the functions by their file, if they are shared out among several."""
    if submission.main or len(submission.files) == 1 or len(functions) == 1:
        return [functions]
    try:
        sources, _, _ = _decode_all(submission)
    except Ungradable:
        return [functions]
    return shared_out({file: source.text for file, source in sources.items()}, functions)


def written_anywhere(submission: Submission) -> set[str]:
    """Name what its Python files define, as more than a stub."""
    files = {file: content for file, content in submission.files.items() if names.is_python(file)}
    try:
        sources, _, _ = _decode_all(Submission("", files))
    except Ungradable:
        return set()
    return {name for source in sources.values() for name in written_names(source.text)}


def _nothing_to_grade(submission: Submission, name: str) -> str:
    if submission.notes:
        return submission.notes[0]
    if not submission.unread:
        return tr("the submission is empty: hand in {name}.py", name=name)
    files = listing(submission.unread)
    if any(file.lower().endswith(_OTHER_ARCHIVES) for file in submission.unread):
        return tr(
            "there is no Python file, only {files}: hand in {name}.py (of archives, only "
            "zips are opened)",
            files=files,
            name=name,
        )
    return tr("there is no Python file, only {files}: hand in {name}.py", files=files, name=name)


def _decode_all(
    submission: Submission,
) -> tuple[dict[str, SourceText], dict[str, Ungradable], list[str]]:
    sources: dict[str, SourceText] = {}
    broken: dict[str, Ungradable] = {}
    size = lines = 0
    for file in sorted(submission.files, key=lambda f: (f != submission.main, f.count("/"), f)):
        try:
            found = sources_of(file, submission.files[file])
        except Ungradable as error:
            broken[file] = error
            continue
        size += sum(len(source.text) for source in found.values())
        lines += sum(source.text.count("\n") for source in found.values())
        count = len(sources) + len(found)
        if size > MAX_TOTAL_CHARACTERS or lines > MAX_TOTAL_LINES or count > MAX_SOURCES:
            note = tr(
                "the submission has more than {size} MB, {lines:,} lines or {files} files of "
                "code, so {file} and the rest were not read",
                size=MAX_TOTAL_CHARACTERS // MB,
                lines=MAX_TOTAL_LINES,
                files=MAX_SOURCES,
                file=file,
            )
            if not sources:
                raise Ungradable("error", note)
            return sources, broken, [note]
        sources |= found
    return sources, broken, []


def _imported_modules(
    main: str, sources: dict[str, SourceText], broken: Collection[str], layout: Collection[str]
) -> dict[str, str]:
    """Follow imports from the main file, which is taken to need `layout`. Packages come whole."""
    needed = {module.partition(".")[0] for module in layout}
    waiting, seen = [main], {main}
    files, on_path = [*sources, *broken], path_words(sources[main].text)
    available = _importable(main, files, on_path, needed) if len(files) > 1 else {}
    modules: dict[str, str] = {}
    while waiting and available:
        source = sources.get(waiting.pop())
        words = {*needed, *imported_words(source.text)} if source else needed
        for word in sorted(words & available.keys()):
            package = available.pop(word)
            modules |= package
            waiting += sorted({*package.values()} - seen)
            seen.update(package.values())
    return modules


def _importable(
    main: str, files: list[str], on_path: set[str], needed: set[str]
) -> dict[str, dict[str, str]]:
    """Map each top-level name to its modules' files, looking beside `main`, above it, and then in
    the folders that it may add to `sys.path`.
    """
    scripts = [file for file in files if not names.is_notebook(file)]
    # Where names clash, helper.py beats helper-1.py, and a package beats a module, as in Python.
    scripts.sort(key=lambda f: (not f.endswith(".py"), names.stem(f) != names.original_stem(f), f))
    parts = main.split("/")
    available: dict[str, dict[str, str]] = {}
    for depth in range(len(parts), -1, -1):  # The first root holds what a notebook writes.
        root = "".join(f"{part}/" for part in parts[:depth])
        for top, modules in _modules_under(root, scripts).items():
            beside = depth >= len(parts) - 1 and modules[top] != main and modules[top] in files
            if beside or top in needed or top not in sys.stdlib_module_names:
                available.setdefault(top, modules)
    folders = {file.rpartition("/")[0] for file in scripts}
    for folder in sorted(f for f in folders if f.rpartition("/")[2] in on_path):
        for top, modules in _modules_under(f"{folder}/", scripts).items():
            if top not in sys.stdlib_module_names:
                available.setdefault(top, modules)
    return available


def _modules_under(root: str, scripts: list[str]) -> dict[str, dict[str, str]]:
    found: dict[str, str] = {}
    folders: dict[str, str] = {}
    for file in scripts:
        path = [*file.removeprefix(root).split("/")[:-1], names.original_stem(file)]
        if not file.startswith(root) or not all(map(str.isidentifier, path)):
            continue
        if path[-1] != "__init__":
            found.setdefault(".".join(path), file)
        elif len(path) > 1:
            found[".".join(path[:-1])] = file
        for depth in range(1, len(path)):  # A folder is a package even without __init__.py.
            folders[".".join(path[:depth])] = root + "/".join([*path[:depth], "__init__.py"])
    by_top: dict[str, dict[str, str]] = {}
    for module, file in (folders | found).items():
        by_top.setdefault(module.partition(".")[0], {})[module] = file
    return by_top
