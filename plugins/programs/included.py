"""Putting the files that a package includes beside a student's."""

from msgspec.structs import replace

from grader.provisional.kinds import goes_with, language_of, stem

from .stored import ProgramCode, StoredProgram, as_bytes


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
