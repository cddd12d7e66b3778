"""What is stored of a package, beyond what any program has."""

from msgspec import Struct

from ..programs.stored import StoredProgram


class Statement(Struct, frozen=True, omit_defaults=True):
    """A package's task in one language, as Markdown. `{{nextsample}}` marks a sample's place."""

    text: str = ""
    refusal: str = ""  # Why it cannot be handed out. Grading does not need it.


class Sample(Struct, frozen=True):
    """A case as the handout shows it."""

    input: str
    output: str


class StoredPackage(StoredProgram, frozen=True, tag="package"):
    attachments: dict[str, bytes] = {}  # For students, by their names in a kit. Code is a starter.
    statements: dict[str, Statement] = {}  # By language.
    samples: tuple[Sample, ...] = ()

    def given_texts(self) -> dict[str, str]:
        statements = {f"{language}.md": each.text for language, each in self.statements.items()}
        return super().given_texts() | statements
