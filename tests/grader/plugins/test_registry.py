import pytest

PLUGIN = "from grader import Reporter, hookimpl\n@hookimpl\n"
REPORTS = PLUGIN + "def grader_reporters(): return [Reporter({!r}, lambda result: 'mine')]"


@pytest.fixture
def with_plugin(tmp_path, write_files, command):
    """Run `grader` beside an outside package, laid out as pip would install it."""

    def run(source, *args, name="outside"):
        files = {
            "outside.py": source,
            "outside-1.dist-info/METADATA": "Name: outside\nVersion: 1\n",
            "outside-1.dist-info/entry_points.txt": f"[algograder]\n{name} = outside\n",
        }
        return command(*args, env={"PYTHONPATH": str(write_files(tmp_path, files))})

    return run


def test_plugins_are_listed_with_their_origin(with_plugin):
    done = with_plugin(REPORTS.format("mine"), "plugins")
    assert "outside in outside" in done.stdout
    assert "grader_assignments.knapsack in algograder" in done.stdout
    assert "mine" in done.stdout.partition("Formats:")[2]


@pytest.mark.parametrize(
    ("source", "name", "words"),
    [
        ("1 / 0", "outside", "outside.py, line 1); mend it or uninstall it"),
        ("raise SystemExit", "outside", "SystemExit"),
        (PLUGIN + "def grader_asignments(): ...", "outside", "did you mean 'grader_assignments'?"),
        (PLUGIN + "def grader_assignments(oops): ...", "outside", "oops"),
        (
            PLUGIN + "def grader_assignments(): return 1 / 0",
            "outside",
            "failed in grader_assignments",
        ),
        (
            PLUGIN + "def grader_assignments(): return ['x/knapsack']",
            "outside",
            "both provide 'knapsack'",
        ),
        (
            PLUGIN[:-1] + "(wrapper=True)\ndef grader_assignments(): yield 1 / 0",
            "outside",
            "failed in grader_assignments: ZeroDivisionError",
        ),
        ("", "knapsack", "has the same name"),
    ],
)
def test_a_broken_plugin_is_named_and_the_others_work(with_plugin, source, name, words):
    done = with_plugin(source, "list", name=name)
    assert (done.returncode, "The 0/1 knapsack" in done.stdout) == (0, True)
    assert words in done.stderr


@pytest.mark.parametrize(
    ("marks", "body"),
    [
        ("tryfirst=True", "return [MINE]"),
        ("wrapper=True", "return [[MINE], *(yield)]"),
        ("hookwrapper=True", "(yield).force_result([[MINE]])"),
    ],
)
def test_a_plugin_can_come_before_ours_or_wrap_them(with_plugin, tmp_path, marks, body):
    (tmp_path / "work.py").write_text("")
    source = (
        "from grader import Reporter, hookimpl\nMINE = Reporter('text', lambda result: 'mine')\n"
        f"@hookimpl({marks}, specname='grader_reporters')\ndef grader_reporters(): {body}"
    )
    assert with_plugin(source, "check", "knapsack", tmp_path / "work.py").stdout.strip() == "mine"


def test_priorities_and_wrappers_order_a_class_s_files(with_plugin, tmp_path, write_files):
    source = """
        from grader import hookimpl
        def say(what, run): print(what, (run.folder / "grades.csv").exists())
        @hookimpl(trylast=True, specname="grader_class_graded")
        def last(run): say("last", run)
        @hookimpl(specname="grader_class_graded")
        def plain(run): say("plain", run)
        @hookimpl(tryfirst=True, specname="grader_class_graded")
        def first(run): say("first", run); 1 / 0
        @hookimpl(wrapper=True)
        def grader_class_graded(run): say("before", run); yield; say("after", run)
    """
    work = write_files(tmp_path / "class", {"ana.py": "def ("})
    done = with_plugin(source, "grade", "knapsack", work, "--out", tmp_path / "out", "--unconfined")
    order = ["before False", "first False", "plain True", "last True", "after True"]
    assert done.stdout.splitlines()[:5] == order
    assert "plugin outside failed (ZeroDivisionError" in done.stdout
