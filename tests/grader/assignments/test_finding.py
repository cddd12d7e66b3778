import pytest

from grader import InputError, load_suite
from grader._assignments.finding import find_assignment


@pytest.mark.parametrize(
    ("files", "reference", "words"),
    [
        ({"task.zip": ""}, "task.zip", "is a zip; unpack it"),
        ({"task/notes.txt": ""}, "task", "has no checks.py or problem.yaml"),
        ({"a.yaml": "extends: b.yaml"}, "a.yaml", "extends must name an assignment or its folder"),
        ({"a.yaml": "extends: knapsak"}, "a.yaml", "a.yaml: extends: .* did you mean 'knapsack'"),
    ],
)
def test_what_is_no_assignment_is_refused(tmp_path, write_files, files, reference, words):
    with pytest.raises(InputError, match=words):
        find_assignment(write_files(tmp_path, files) / reference)


def test_its_settings_file_stands_for_an_assignment(doubling):
    assert find_assignment(doubling / "assignment.yaml") == find_assignment(doubling)


def test_a_language_that_has_no_functions_is_refused(doubling, tmp_path):
    (course := tmp_path / "course.yaml").write_text(f"extends: {doubling}\nlanguages: [c]")
    with pytest.raises(InputError, match="line 2: languages names 'c', in which a function"):
        load_suite(course)
