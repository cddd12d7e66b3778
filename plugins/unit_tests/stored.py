"""What a suite keeps of one file of tests."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from grader.provisional.kinds import Settings, StoredCase, StoredCheck, StoredTask, covers


class Test(Struct, frozen=True, omit_defaults=True):
    """One test, or the import of its file, with what the model's run of it has shown."""

    key: str = ""  # Finds it among those that pytest collects.
    definition: str = ""  # The qualified name of its function, which others may share.
    asked: tuple[str, ...] = ()  # Of the model's objects: see `Student.allowed`.
    spare_seconds: float = 0  # For passing its values to and fro, which is not the student's work.
    own_seconds: float = 0  # That the test itself computes for, if that is long.
    calls: dict[str, tuple[StoredCase, ...]] = {}  # The model's plain ones, by top-level name.


class StoredTests(StoredTask, frozen=True, tag="tests"):
    """Each test is a check with one case, whose arguments are a key of `tests`."""

    keeps_state: ClassVar[bool] = False  # Some tests are meant to rest on earlier ones.
    has_steps: ClassVar[bool] = True
    is_series: ClassVar[bool] = True

    file: str = ""
    files: dict[str, bytes] = {}  # That one, and all else in tests/ that it needs.
    packages: tuple[str, ...] = ()  # That those import, beyond pytest and the standard library.
    tests: dict[str, Test] = {}
    importing: Test = Test()
    imports: tuple[str, ...] = ()  # The student's modules that it imports.
    programs: tuple[str, ...] = ()  # And those that it runs.
    exports: dict[str, tuple[str, ...]] = {}  # The model's names that it mentions, by module.
    methods: tuple[str, ...] = ()  # Likewise for those in the model's classes.
    properties: dict[
        str, tuple[str, ...]
    ] = {}  # For each class in `calls`: what is read, not called.
    stubs: tuple[tuple[str, str], ...] = ()  # The parts of a starter, each after its module.
    room: int = 0  # The most characters in one reply.
    needs_order: bool = False  # Whether some of its tests rest on earlier ones.
    makes_objects_on_import: bool = False
    is_beside_hidden: bool = False  # Whether a decorator hides any of the assignment's tests.

    @property
    def needs_file_names(self) -> bool:
        is_asked = any(b"check_submitted_files" in content for content in self.files.values())
        return is_asked or super().needs_file_names

    def test_of(self, check: StoredCheck) -> Test:
        return self.tests[check.public[0].args]

    def check_of(self, case: StoredCase) -> StoredCheck:
        return next(check for check in self.checks if check.public[0].args == case.args)

    def concealed(self, check: StoredCheck) -> StoredCheck:
        """A docstring or a parameter often gives the input away."""
        title = title_from(self.test_of(check).key.partition(" ")[0])
        return replace(check, hidden=True, title=title)

    def given_texts(self) -> dict[str, str]:
        return {f"{self.name}.py": "\n\n".join(text for _, text in self.stubs)}

    def refused_settings(self, settings: Settings) -> Iterator[tuple[tuple[str, ...], str]]:
        yield from super().refused_settings(replace(settings, forbidden=()))
        if settings.forbidden and self.programs:
            yield (
                ("forbidden",),
                f"forbidden cannot be enforced on what {self.file} runs as a program",
            )
        hidden = {c.hidden or any(covers(k, c.id) for k in settings.hidden) for c in self.checks}
        if self.needs_order and len(hidden) > 1:
            yield ("hidden",), f"{self.file} {RESTS_ON_ORDER}"


RESTS_ON_ORDER = (
    "has tests that rest on earlier ones, and hidden tests run apart from the rest; hide all of "
    "its tests or none, or make each set up what it needs"
)


def title_from(name: str) -> str:
    """Put a test's name into words.

    >>> title_from("TestHeap.test_pops_the_least[3]")
    'Pops the least [3]'
    """
    function, bracket, parameters = name.partition("[")
    own = function.rpartition(".")[2]
    words = own.removeprefix("test").replace("_", " ").strip() or own
    return " ".join(filter(None, [words[0].upper() + words[1:], bracket + parameters]))
