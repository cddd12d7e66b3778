import json

import pytest
from machines import UNCONFINED

# For each sample: its score, and the verdicts or recognised mistakes of the checks it fails.
OUTCOMES = {
    "asks_for_input": (100, set()),
    "backtracks": (100, set()),
    "greedy_by_ratio": (7, {"greedy_by_ratio"}),
    "greedy_with_a_sort": (7, {"greedy_by_ratio"}),
    "keeps_a_stack": (100, set()),
    "loops_for_ever": (80, {"timeout"}),
    "misses_a_colon": (0, {"error"}),
    "prints_the_answer": (80, {"prints_the_answer"}),
    "refuses_an_exact_fit": (80, {"exact_fit_refused"}),
    "runs_off_the_end": (80, {"error"}),
    "shares_a_memo": (80, {"kept_state"}),
    "tries_every_subset": (60, {"advice"}),
}


def outcome(path):
    result = json.loads(path.read_bytes())
    failed = [check for check in result["checks"] if check["status"] not in ("passed", "skipped")]
    return round(result["score"]), {(c["diagnosis"] or {"id": c["status"]})["id"] for c in failed}


def test_each_sample_is_graded_for_what_it_does(command, tmp_path):
    done = command("demo", cwd=tmp_path)
    out = tmp_path / "demo-results"
    assert done.returncode == 0, done.stderr
    assert done.stdout.endswith(f"Open {(out / 'index.html').as_uri()}\n")
    assert {path.stem: outcome(path) for path in (out / "results").glob("*.json")} == OUTCOMES
    assert "Greedy by ratio" in (out / "index.html").read_text("utf-8")
    assert "<svg" in (out / "reports" / "greedy_by_ratio.html").read_text("utf-8")


@pytest.mark.proof
def test_the_demo_runs_unconfined_and_says_so(command, tmp_path):
    done = command("demo", "--out", tmp_path / "out", env=UNCONFINED)
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("unconfined") == 1
    assert outcome(tmp_path / "out" / "results" / "backtracks.json") == (100, set())


@pytest.mark.proof
def test_the_sample_term_shows_slip_days_and_a_mistake_that_comes_back(command, tmp_path):
    done = command("demo", "--term", cwd=tmp_path)
    out = tmp_path / "demo-term"
    assert done.returncode == 0, done.stderr
    # One slip day, then the other and two days' penalty, then 68 of 70. The 80 is dropped.
    assert "b,Sample B,100,80,97.14,,2,98.57,could still move" in (out / "term.csv").read_text()
    assert "<h3>Greedy by ratio</h3>" in (out / "index.html").read_text("utf-8")
