"""Whatever in a package could change a score is followed, or refused by name."""

import itertools
import random

import pytest
from grader_plugins.packages.authoring.suite import stored_package

from grader import InputError
from grader._assignments.finding import from_folder

LEGACY = "limits: {time_limit: 5}\n"
CURRENT = f"problem_format_version: 2025-09\n{LEGACY}"
SCORED = {"problem.yaml": f"{CURRENT}type: scoring"}
OLD_SCORED = {"problem.yaml": f"{LEGACY}type: scoring"}
SECRET, OLD_SECRET = "data/secret/test_group.yaml", "data/secret/testdata.yaml"
NO_CASE = {"data/secret/1.in": None, "data/secret/1.ans": None}


def cases(*names):
    return {f"data/{name}{suffix}": "1" for name in names for suffix in (".in", ".ans")}


def stored(folder):
    return stored_package(from_folder(folder))[0]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"problem.yaml": f"{LEGACY}libraries: gmp"}, "unknown key 'libraries'"),
        ({"problem.yaml": "limits: {time_limit: 5, memroy: 64}"}, "did you mean 'memory'"),
        ({"problem.yaml": "limits: {time_limit: 5, code: 1}"}, "the code's size is not"),
        ({"problem.yaml": "limits: {time_limit: 5, memory: 16}"}, "limits.memory must be .* 64"),
        ({"problem.yaml": "limits: {time_limit: 5, validation_time: 90}"}, "validation_time must"),
        ({"problem.yaml": CURRENT.replace("}", ", time_multiplier: 3}")}, "'time_multiplier'"),
        ({"problem.yaml": f"{LEGACY}grading: {{accept_score: 4}}"}, "accept_score, from before"),
        ({"problem.yaml": f"{LEGACY}grading: {{on_reject: grade}}"}, "on_reject, from before"),
        ({"problem.yaml": f"{CURRENT}validation: custom"}, "has no validator"),
        ({"output_validators/a.py": "exit(43)"}, "add `validation: custom`"),
        ({"static_validator/a.py": "exit(43)"}, "a static validator is not supported"),
        ({SECRET: "static_validation_score: pass-fail"}, "static_validation_score: a static"),
        ({"domjudge-problem.ini": "special_compare='float'"}, "special_compare is not"),
        ({SECRET: "output_validator_arg: [x]"}, "did you mean 'output_validator_args'"),
        (
            {OLD_SECRET: "output_validator_flags: {check: x}"},
            "output_validator_flags must be flags or name",
        ),
        ({"data/secret/1.yaml": "max_score: 3"}, "1.yaml: unknown key 'max_score'"),
        ({"data/secret/test_groups.yaml": ""}, "test_groups.yaml belongs to no test case"),
        ({"data/secret/testdata.yml": ""}, "end its name with .yaml"),
        ({"data/secret/2.ans": "4"}, "2.ans belongs to no test case"),
        ({"data/sample/1.interaction": ""}, "an interaction is not supported"),
        (cases("hidden/1"), "in neither data/sample nor data/secret"),
        (SCORED | cases("secret/1 copy"), "a name that judges pass over"),
        ({SECRET: "max_score: 50"}, "max_score is for scoring problems"),
        ({OLD_SECRET: "grader_flags: always_accept"}, "always_accept in a pass-fail problem"),
        (OLD_SCORED | {OLD_SECRET: "grader_flags: mean"}, "unknown grader flag 'mean'"),
        (OLD_SCORED | {OLD_SECRET: "on_reject: grade"}, "on_reject must be break or continue"),
        (OLD_SCORED | {SECRET: "max_score: 50"}, "max_score belongs to the 2025-09 format"),
        (SCORED | {SECRET: "accept_score: 50"}, "accept_score belongs to the legacy format"),
        (SCORED | {OLD_SECRET: "scoring: {score: 50}"}, "the key scoring, from a draft"),
        (SCORED | {"data/sample/test_group.yaml": "max_score: 5"}, "max_score belongs in the"),
        (
            SCORED
            | NO_CASE
            | cases("secret/a/1")
            | {"data/secret/a/test_group.yaml": "max_score: 101"},
            "the groups are worth 101, but max_score is 100",
        ),
    ],
)
def test_what_would_be_passed_over_is_refused(package, changes, words):
    with pytest.raises(InputError, match=words):
        stored(package(changes))


def test_what_only_describes_or_serves_authors_tools_is_accepted(package):
    files = {
        "problem.yaml": f"{CURRENT}uuid: a1\ncredits: {{authors: [Ana]}}\nkeywords: [easy]",
        SECRET: "input_validator_args: {sizes: [--big]}\nfull_feedback: true",
        "data/secret/1.yaml": "hint: Think big\ndescription: Four digits",
        "data/secret/1.png": "",
        "data/invalid_input/1.in": "x",
        "data/invalid_input/test_group.yaml": "of_a_tool: 1",
        "generators/generators.yaml": "solution: a.py",
        "answer_validators/a.ctd": "",
    }
    assert [len(check.public) for check in stored(package(files)).checks] == [1, 1]


def test_constants_are_filled_in_before_a_groups_file_is_parsed(package):
    files = {
        "problem.yaml": f"{CURRENT}type: scoring\nconstants: {{room: 0.5, worth: {{value: 8}}}}",
        SECRET: "max_score: {{worth}}\noutput_validator_args: [float_tolerance, {{room}}]",
    }
    function = stored(package(files))
    assert (function.checks[1].points, function.comparisons[1].absolute) == (8, 0.5)


def test_a_group_may_require_the_samples_where_all_groups_must_pass(package):
    files = {
        SECRET: "score_aggregation: pass-fail",
        "data/secret/a/test_group.yaml": "require_pass: sample",
    }
    function = stored(package(SCORED | NO_CASE | cases("secret/a/1") | files))
    assert function.checks[1].requires == ("program.sample",)


def test_a_legacy_group_that_is_rejected_earns_nothing(package, run_program):
    rules = {"data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample"}
    task = package(OLD_SCORED | cases("secret/2") | rules)
    result = run_program({"a.py": "print(2 * int(input()))"}, task)
    assert (result.score, result.max_score) == (0, 2)


TREE = {
    "": ["sample", "secret"],
    "sample": ["sample/1"],
    "secret": ["secret/a", "secret/b"],
    "secret/a": ["secret/a/1", "secret/a/2"],
    "secret/b": ["secret/b/1", "secret/b/2"],
}
CASES = [name for names in TREE.values() for name in names if name not in TREE]


def by_the_format(folder, rules, solved):
    """Judge a folder case by case, as the format's default grader does."""
    on_reject, flags, accept_score = rules[folder]
    results = []
    for name in TREE[folder]:
        if name in TREE:
            results.append(by_the_format(name, rules, solved))
        else:
            results.append((True, accept_score) if name in solved else (False, 0))
        if on_reject == "break" and not results[-1][0]:
            break
    if "ignore_sample" in flags:
        return results[-1]
    verdicts, scores = zip(*results, strict=True)
    is_forgiven = "always_accept" in flags or ("accept_if_any_accepted" in flags and any(verdicts))
    score = {"sum": sum(scores), "avg": sum(scores) / len(scores), "min": min(scores)}[flags[0]]
    return (True, score) if all(verdicts) or is_forgiven else (False, 0)


def by_our_checks(checks, solved):
    passed = {}
    for check in checks:
        if {c.label for c in check.public} <= solved and {*check.requires} <= passed.keys():
            passed[check.id] = check.points
    return sum(passed.values())


@pytest.mark.slow
def test_legacy_rules_give_the_judges_score_or_are_refused(package):
    chance, followed = random.Random(0), 0
    task = package(OLD_SCORED | NO_CASE | cases(*CASES))
    for _ in range(200):
        rules = {}
        for folder in TREE:
            modes = ["first_error", "always_accept", "accept_if_any_accepted"]
            mode = chance.choice(modes if folder else [*modes, "ignore_sample"])
            flags = chance.choice(["sum", "sum", "avg", "min"]), mode
            on_reject, score = chance.choice(["break", "continue"]), chance.choice([0, 3, 5])
            rules[folder] = on_reject, flags, score
            (task / "data" / folder / "testdata.yaml").write_text(
                f"on_reject: {on_reject}\ngrader_flags: {' '.join(flags)}\naccept_score: {score}"
            )
        try:
            checks = stored(task).checks
        except InputError as error:
            assert "is not supported" in str(error)
            continue
        followed += 1
        assert all(c.hidden == case.label.startswith("secret") for c in checks for case in c.public)
        for size in range(len(CASES) + 1):
            for solved in map(set, itertools.combinations(CASES, size)):
                expected = by_the_format("", rules, solved)[1]
                assert by_our_checks(checks, solved) == pytest.approx(expected), (rules, solved)
    assert followed > 60


def test_the_older_spelling_of_a_grader_flag_is_known(package, run_program):
    task = package({"data/testdata.yaml": "grader_flags: no_errors"})
    assert run_program({"a.py": "print(2 * int(input()))"}, task).score == 100
