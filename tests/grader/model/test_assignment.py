from grader._model.assignment import files_in


def test_what_tools_leave_in_a_folder_is_not_listed(tmp_path, write_files):
    litter = ".git/config", "a/.ipynb_checkpoints/b.py", "a/__pycache__/b.pyc", ".DS_Store"
    write_files(tmp_path, dict.fromkeys(("a/b.py", *litter), ""))
    assert [*files_in(tmp_path)] == ["a/b.py"]
