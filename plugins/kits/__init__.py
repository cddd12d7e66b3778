"""The plugin that says what `grader kit` writes for students, Gradescope and Classroom 50."""

from grader import KitTarget, hookimpl
from grader.provisional.hooks import on_first_use
from grader.translation import phrase

_SIBLINGS = __name__.rpartition(".")[0]
_REPORTERS = f"{_SIBLINGS}.reports", f"{_SIBLINGS}.ci"


@hookimpl
def grader_kit_targets() -> list[KitTarget]:
    return [
        KitTarget(
            "students",
            on_first_use(f"{__name__}.layouts:for_students"),
            (*_REPORTERS, f"{_SIBLINGS}.pytest_kit"),
            phrase("Give it to students whole, with the folders that start with a dot."),
        ),
        KitTarget(
            "gradescope",
            on_first_use(f"{__name__}.layouts:for_gradescope"),
            (*_REPORTERS, f"{_SIBLINGS}.services"),
            phrase(
                "Upload it as the autograder, and keep it private: it holds the hidden checks.\n"
                "To fit 768 MB, a submission gets at most 512; course.yaml in the zip changes that."
            ),
            private=True,
            zipped=True,
        ),
        KitTarget(
            "classroom50",
            on_first_use(f"{__name__}.layouts:for_classroom50"),
            (*_REPORTERS, f"{_SIBLINGS}.services"),
            phrase(
                "Commit it as CLASSROOM/autograders/ASSIGNMENT/ in your classroom50 repository.\n"
                "That is public, so it holds the public cases only."
            ),
        ),
    ]
