"""What is stored about a task that asks for a whole program, and what its settings mean."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from msgspec import Struct

from grader import Frame, Language
from grader.provisional.kinds import Settings, StoredTask, frame_in, language_named, languages
from grader.provisional.support import suggest

MAX_NAME_BYTES = 240  # Of a file that is written for a run.


class ProgramCode(Struct, frozen=True):
    """The files of one program, which are all of one language."""

    language: str
    main: str
    sources: dict[str, str]  # File to text, with "\n" line ends.
    data: dict[str, bytes] = {}  # The author's other files, such as a table or a jar.

    def frame(self, file: str, line: int, function: str = "") -> Frame | None:
        return frame_in(self.sources, file, line, function)


class Comparison(Struct, frozen=True, omit_defaults=True):
    """How output is compared with the answer. Numbers match if within either tolerance."""

    ignore_case: bool = False
    exact_spacing: bool = False
    any_line_end: bool = False  # Whether "\r\n" counts as "\n".
    absolute: float | None = None
    relative: float | None = None
    arguments: tuple[str, ...] = ()  # For the validators.


class StoredProgram(StoredTask, frozen=True, tag="program"):
    """A case's arguments are an `Input`, and its answer is an `Output`, as in runs.py."""

    keeps_state: ClassVar[bool] = False

    comparisons: tuple[Comparison, ...] = (Comparison(),)  # Each case names one by its index.
    validators: tuple[ProgramCode, ...] = ()  # Programs that decide in place of the comparison.
    lacks_validator: bool = False  # In a public kit, which then cannot call any output wrong.
    # By language, or under "" for any other: files that replace the student's.
    included: dict[str, dict[str, str]] = {}
    included_data: dict[str, dict[str, bytes]] = {}  # Likewise, for those that are not code.
    model: str = ""  # Its file.
    starters: dict[str, str] = {}  # By suffix or, in a package, by their names in a kit.
    outputs: dict[str, str] = {}  # By a case's label: what is shown for its answer, encoded.
    output_mb: float = 8
    paces: dict[str, float] = {}  # By language: what its time is multiplied by.
    writes: tuple[str, ...] = ()  # The files that are part of the output.

    @property
    def needs_file_names(self) -> bool:
        return bool(self.included)

    def given_texts(self) -> dict[str, str]:
        folders = {"starter": self.starters, **self.included}
        return {f"{k}/{name}": text for k, files in folders.items() for name, text in files.items()}

    def languages(self, settings: Settings) -> set[str]:
        allowed = {language.name for language in allowed_languages(settings)}
        return allowed | {code.language for code in self.validators}

    def refused_settings(self, settings: Settings) -> Iterator[tuple[tuple[str, ...], str]]:
        if settings.forbidden:
            yield ("forbidden",), "forbidden cannot be enforced on whole programs; remove it"
        for key in ("languages", "compilers"):
            for name in getattr(settings, key):
                if not language_named(name):
                    problem = f"{key} names {name!r}, which is no installed language"
                    yield (key, name), f"{problem}; {suggest(name, languages())}"
        for name in settings.compilers:
            try:
                if language := language_named(name):
                    as_configured(language, settings)
            except ValueError as error:
                yield ("compilers", name), str(error)
        if settings.public_validator and not self.validators:
            yield ("public_validator",), "this assignment has no validator; remove the line"


def as_text(content: bytes) -> str:
    """Keep every byte, even of output that is not UTF-8."""
    return content.decode(errors="surrogateescape")


def as_saved_text(content: bytes) -> str:
    """Read a case's file, without what an editor, or Git on Windows, may have added."""
    return as_text(content).removeprefix("\ufeff").replace("\r\n", "\n")


def as_bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def allowed_languages(settings: Settings) -> list[Language]:
    return [*dict.fromkeys(filter(None, map(language_named, settings.languages or languages())))]


def as_configured(language: Language, settings: Settings) -> Language:
    """Apply the `compilers` setting. Raises ValueError if the language cannot take it."""
    for name, compiler in settings.compilers.items():
        if language_named(name) == language:
            if not language.configured:
                raise ValueError(f"{language.title} has no version or flags to choose")
            flags = compiler.flags.split() if isinstance(compiler.flags, str) else compiler.flags
            return language._replace(recipe=language.configured(str(compiler.version), flags))
    return language


def time_factor(language: Language, settings: Settings, paces: Mapping[str, float]) -> float:
    """The setting's factor comes on top of the one that a package's own solutions need."""
    chosen = {language_named(name): factor for name, factor in settings.time_factors.items()}
    return chosen.get(language, 1) * paces.get(language.name, 1)
