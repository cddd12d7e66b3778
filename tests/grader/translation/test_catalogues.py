"""Every sentence that is marked has its translation, with the same placeholders."""

from pathlib import Path

import pytest

from grader import load_suite
from grader._authoring.sentences import faults_in, of_the_grader, sentences_of, updated
from grader._support.catalogues import OURS

ASSIGNMENTS = sorted(
    p.parent.name for p in Path(__file__).parents[3].glob("assignments/*/checks.py")
)
LANGUAGES = sorted(path.stem for path in OURS.glob("*.po"))


def assert_complete(path, sentences):
    catalogue = updated(path, sentences)
    assert len(catalogue) > 20
    assert (faults_in(catalogue), [*catalogue.obsolete]) == ([], []), "run `grader translate`"


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_graders_own(language):
    assert_complete(OURS / f"{language}.po", of_the_grader())


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ASSIGNMENTS)
@pytest.mark.slow
def test_each_assignments(name, language):
    suite = load_suite(name)
    assert_complete(suite.assignment.folder / f"locale/{language}.po", sentences_of(suite))
    assert (suite.assignment.folder / f"handout.{language}.md").is_file()
    assert "#" not in (suite.assignment.folder / "starter.py").read_text("utf-8")  # Not gathered.
