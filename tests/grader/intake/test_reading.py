import io
import os
import stat
import tracemalloc
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader._intake import reading
from grader._intake.archives import Unreadable, open_archive
from grader._intake.reading import read_submission, submission_from
from grader._support.errors import InputError

WORK = b"def best_value(values, weights, capacity):\n    return 0\n"
LITTER = [
    "__MACOSX/knapsack.py",
    "._knapsack.py",
    ".DS_Store",
    ".git/hooks/hook.py",
    ".venv/lib/tool.py",
    ".ipynb_checkpoints/knapsack-checkpoint.ipynb",
    "__pycache__/knapsack.cpython-311.pyc",
    "node_modules/gyp/gyp.py",
    "any_name/pyvenv.cfg",
    "any_name/bin/activate_this.py",
    "conda/conda-meta/history",
    "conda/lib/python3.11/os.py",
]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture(params=["folder", "zip", "memory"])
def hand_in(request, tmp_path):
    return {
        "folder": lambda files: read_submission(write(tmp_path / "ana", files)),
        "zip": lambda files: read_submission(
            write(tmp_path, {"ana.zip": zipped(files)}) / "ana.zip"
        ),
        "memory": lambda files: submission_from("ana", files),
    }[request.param]


def test_litter_is_dropped_without_a_word(hand_in):
    submission = hand_in({"knapsack.py": WORK, **dict.fromkeys(LITTER, b"x")})
    assert (submission.student, submission.files) == ("ana", {"knapsack.py": WORK})
    assert submission.notes == submission.unread == ()


def test_work_saved_at_the_top_of_a_virtual_environment_is_kept(hand_in):
    files = {"venv/pyvenv.cfg": b"", "venv/Lib/tool.py": b"", "venv/knapsack.py": WORK}
    assert list(hand_in(files).files) == ["venv/knapsack.py"]


def test_a_folder_called_lib_is_not_litter_elsewhere(hand_in):
    assert list(hand_in({"lib/search.py": WORK}).files) == ["lib/search.py"]


def test_other_files_are_named_but_not_held(hand_in):
    submission = hand_in({"knapsack.py": WORK, "report.pdf": b"%PDF-"})
    assert (list(submission.files), submission.unread) == (["knapsack.py"], ("report.pdf",))


@pytest.mark.parametrize("name", ["ana", "ana.zip"])
def test_a_large_report_costs_no_memory(tmp_path, name):
    files = {"knapsack.py": WORK, "report.pdf": bytes(8_000_000)}
    write(tmp_path / "ana", files)
    write(tmp_path, {"ana.zip": zipped(files, zipfile.ZIP_STORED)})
    tracemalloc.start()
    submission = read_submission(tmp_path / name)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert submission.unread == ("report.pdf",)
    assert peak < 1_000_000


def test_inner_archives_are_opened(hand_in):
    submission = hand_in({"work.ZIP": zipped({"hw/knapsack.py": WORK})})
    assert submission.files == {"work.ZIP/hw/knapsack.py": WORK}


def test_archives_nested_too_deeply_are_refused(hand_in):
    files = {"knapsack.py": WORK}
    for _ in range(4):
        files = {"a.zip": zipped(files)}
    submission = hand_in(files)
    assert not submission.files
    assert submission.notes[0].endswith("archives are opened only 3 deep")


def test_only_so_many_archives_are_opened(hand_in):
    submission = hand_in({f"{n}.zip": zipped({"a.py": WORK}) for n in range(25)})
    assert 19 <= len(submission.files) <= 20
    assert submission.notes[0].endswith("only 20 archives are opened")


def test_a_file_past_the_limit_is_left_out_alone(hand_in):
    submission = hand_in({"knapsack.py": WORK, "table.py": b"#" * 1_000_001})
    assert list(submission.files) == ["knapsack.py"]
    assert submission.notes == ("table.py was left out: it is larger than the limit of 1 MB",)


def test_the_count_limit_keeps_the_files_nearest_the_top(hand_in):
    submission = hand_in({**{f"a/{n}.py": b"" for n in range(250)}, "knapsack.py": WORK})
    assert len(submission.files) == 200
    assert "knapsack.py" in submission.files
    assert "more than 200 Python files" in submission.notes[0]


@pytest.mark.parametrize(
    ("limit", "value", "words"),
    [("MAX_TOTAL_BYTES", 100, "MB of code and archives"), ("MAX_ENTRIES", 3, " 3 files")],
)
def test_limits_on_the_whole_are_stated(hand_in, monkeypatch, limit, value, words):
    monkeypatch.setattr(reading, limit, value)
    submission = hand_in({f"{n}.py": WORK for n in range(5)})
    assert len(submission.files) < 5
    assert words in submission.notes[0]


def test_deep_paths_are_refused(hand_in):
    submission = hand_in({"a/" * 25 + "knapsack.py": WORK})
    assert not submission.files
    assert "over 20 levels deep" in submission.notes[0]


def test_a_walk_stops_after_so_many_folders(tmp_path):
    for number in range(1_001):
        (tmp_path / str(number)).mkdir()
    submission = read_submission(write(tmp_path, {"knapsack.py": WORK}))
    assert list(submission.files) == ["knapsack.py"]
    assert "more than 1,000 folders" in submission.notes[0]


def test_a_missing_path_is_the_users_error(tmp_path):
    with pytest.raises(InputError, match=r"nowhere\.py does not exist"):
        read_submission(tmp_path / "nowhere.py")


@pytest.mark.parametrize("name", ["ana.py", "ana.py.txt", "ana.ipynb.json", "ana.pdf", "ana"])
def test_a_named_file_is_the_main_one_and_names_the_student(tmp_path, name):
    submission = read_submission(write(tmp_path, {name: WORK}) / name)
    assert (submission.student, submission.main, submission.files) == ("ana", name, {name: WORK})


def test_the_current_folder_names_the_student(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "ana", {"knapsack.py": WORK}))
    assert read_submission(".").student == "ana"
    assert read_submission(".", "ben").student == "ben"


def test_a_named_file_brings_only_what_it_imports(tmp_path):
    files = {
        "mine.py": b"import os, first\ndef f():\n    from tools.search import go\n# import other\n",
        "first.py": b"from second import *\nimport mine\n",
        "second.py": b"",
        "tools/search.py": b"",
    }
    write(tmp_path, {**files, "other.py": b"", "unused/module.py": b""})
    assert read_submission(tmp_path / "mine.py").files == files


def test_links_are_never_followed(tmp_path):
    write(tmp_path, {"secret/solution.py": WORK, "secret.zip": zipped({"a.py": WORK})})
    folder = write(tmp_path / "ana", {"mine.py": b"import knapsack, tools"})
    links = {"knapsack.py": "secret/solution.py", "tools": "secret", "work.zip": "secret.zip"}
    for name, target in links.items():
        (folder / name).symlink_to(tmp_path / target)
    for path, count in [(folder, 3), (folder / "mine.py", 2), *((folder / n, 1) for n in links)]:
        submission = read_submission(path)
        assert WORK not in submission.files.values()
        assert sum("symbolic link" in note for note in submission.notes) == count


@pytest.mark.parametrize("name", ["knapsack.py", "work.zip"])
@pytest.mark.posix("named pipes")
def test_a_pipe_is_never_opened(tmp_path, name):
    os.mkfifo(tmp_path / name)
    for path in (tmp_path, tmp_path / name):
        expected = f"{name} was left out: it is a pipe or a device, not a file"
        assert read_submission(path).notes == (expected,)


@pytest.mark.linux("file names that are not text")
def test_names_that_are_not_text_become_printable(tmp_path):
    write(tmp_path, {os.fsdecode(b"caf\xe9\x1b.py"): WORK})
    assert list(read_submission(tmp_path).files) == ["caf\ufffd\ufffd.py"]


def test_members_stay_in_their_place():
    link = zipfile.ZipInfo("link.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    members = {"../up.py": WORK, "/root.py": WORK, "hw\\a.py": WORK, "./b.py": WORK, link: b"b.py"}
    submission = submission_from("ana", {"w.zip": zipped(members)})
    assert set(submission.files) == {"w.zip/root.py", "w.zip/hw/a.py", "w.zip/b.py"}
    assert submission.notes == (
        "w.zip/../up.py was left out: its path leads out of the archive",
        "w.zip/link.py was left out: it is a symbolic link, and links are not followed",
    )


def with_index_field(archive, offset, value):
    start = archive.rindex(b"PK\x01\x02") + offset
    return archive[:start] + value + archive[start + len(value) :]


@pytest.mark.parametrize(
    ("archive", "cause"),
    [
        (b"plain text", "not a zip archive"),
        (zipped({"a.py": WORK})[:-30], "not a zip archive, or is damaged"),
        (zipped({"a.py": WORK}, zipfile.ZIP_BZIP2), "compressed in an unusual way"),
        (with_index_field(zipped({"a.py": WORK}), 8, b"\1"), "password"),
        (with_index_field(zipped({"a.py": bytes(5_000_000)}), 24, b"\0\0\1\0"), "damaged"),
    ],
    ids=["text", "cut short", "bzip2", "password", "lies about its size"],
)
def test_an_unreadable_archive_gets_its_cause(archive, cause):
    submission = submission_from("ana", {"work.zip": archive})
    assert not submission.files
    assert cause in submission.notes[0]


def test_damaged_members_count_towards_the_size_limit():
    archive = zipped({f"{n}.ipynb": b"damage" for n in range(10)}, zipfile.ZIP_STORED)
    notes = submission_from("ana", {"a.zip": archive.replace(b"damage", b"DAMAGE")}).notes
    assert "more than 50 MB" in notes[0]
    assert len(notes) < 10


def test_a_crowded_index_is_refused_before_it_is_parsed():
    archive = zipped({f"{n:0200}": b"" for n in range(5_000)}, zipfile.ZIP_STORED)
    unparsable = archive.replace(b"PK\x01\x02", b"????")
    with pytest.raises(Unreadable, match="limit of 10 files"), open_archive(unparsable, 10):
        pass


@given(st.data())
def test_a_corrupted_archive_never_raises_or_gives_other_content(data):
    archive = bytearray(zipped({"a.py": WORK, "b/é.py": WORK}))
    changes = st.dictionaries(st.integers(0, len(archive) - 1), st.integers(0, 255), max_size=4)
    for position, byte in data.draw(changes).items():
        archive[position] = byte
    assert set(submission_from("ana", {"a.zip": bytes(archive)}).files.values()) <= {WORK}


def test_many_files_that_are_left_out_are_counted():
    work = submission_from("ana", {f"{n}.zip": b"PK" for n in range(40)} | {"a.py": WORK})
    *named, rest = work.notes
    assert (list(work.files), rest) == (["a.py"], f"{40 - len(named)} more files were left out")


def test_a_zip_may_list_its_own_root():
    with open_archive(zipped({"./": b"", "./a.py": WORK}), 10) as archive:
        assert (list(archive.members), archive.folders, archive.left_out) == (["a.py"], [], {})


@pytest.mark.posix("an error for a path that leads through a file")
def test_a_path_that_cannot_be_opened_is_refused(tmp_path):
    path = write(tmp_path, {"a.py": WORK}) / "a.py/work.zip"
    with pytest.raises(InputError, match="cannot be read: Not a directory"):
        read_submission(path)
    with pytest.raises(Unreadable, match="cannot be opened"), open_archive(path, 10):
        pass
