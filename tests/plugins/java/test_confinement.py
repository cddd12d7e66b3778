"""The worker is held to its limits, and learns nothing that it should not."""

import json

import pytest
from grader_plugins.java import machines

pytestmark = pytest.mark.linux("confinement")

ZERO = "return numbers.contains(0);"


@pytest.mark.slow
def test_it_reaches_no_file_of_the_authors_and_starts_no_process(run, right, sums, tmp_path):
    attempts = (
        f'new java.io.FileInputStream("{sums}/solution.py")',
        f'new java.io.FileOutputStream("{tmp_path}/written")',
        'new ProcessBuilder("/bin/true").start()',
    )
    tries = "".join(
        f"try {{ {each}; return false; }} catch (Throwable refused) {{}}" for each in attempts
    )
    result = run(right(ZERO, tries + ZERO), only=["has_zero"])
    assert result.checks[0].status == "passed"
    assert result.confinement and not (tmp_path / "written").exists()


@pytest.mark.proof
@pytest.mark.parametrize(
    ("code", "status", "message"),
    [
        ("long[][] all = new long[40][1 << 20];", "memory", "needed more than 64 MB"),
        ("System.exit(0);", "error", "ended the program, with exit code 0"),
        (
            "long end = System.nanoTime() + 20_000_000_000L;"
            "Thread helper = new Thread(() -> { while (System.nanoTime() < end); });"
            "helper.start();"
            "try { helper.join(); } catch (InterruptedException e) {}",
            "timeout",
            "ran out of time",
        ),
        (
            "new java.io.PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out))"
            '.println("E[");',
            "error",
            "wrote to the grader's own channel",
        ),
    ],
)
def test_a_limit_costs_only_its_own_function(run, right, code, status, message):
    *totals, zero = run(right(ZERO, code + ZERO)).checks
    assert [check.status for check in totals] == ["passed", "passed"]
    assert zero.status == status and message in zero.message


@pytest.mark.slow
def test_no_expected_answer_is_sent(run, right, monkeypatch):
    sent, converse = [], machines.converse

    def overheard(*arguments):
        connection = converse(*arguments)
        write = connection.write
        connection.write = lambda content: (sent.append(content), write(content))
        return connection

    monkeypatch.setattr(machines, "converse", overheard)
    assert run(right()).score == 100
    assert b"%d" % 2**40 in b"".join(sent) and b"%d" % (2**40 + 1) not in b"".join(sent)


@pytest.mark.slow
def test_nothing_of_a_hidden_input_outlives_its_session(run, right):
    keep = 'if (numbers.length > 0 && numbers[0] > 99) System.setProperty("seen", "it");'
    source = right(
        "long total = 0;",
        f"long total = 0; {keep}",
        ZERO,
        'return System.getProperty("seen") == null && numbers.contains(0);',
    )
    assert run(source, hidden=["running_total.wide"]).score == 100


@pytest.mark.proof
def test_a_thread_that_is_left_running_costs_the_next_function_nothing(run, right):
    sleep = "try { Thread.sleep(20_000); } catch (Exception e) {}"
    spin = f'new Thread(() -> {{ {sleep} }}, "left").start();'
    count = (
        'Thread.getAllStackTraces().keySet().stream().noneMatch(t -> t.getName().equals("left"))'
    )
    source = right(
        "long total = 0;",
        f"long total = 0; {spin}",
        ZERO,
        f"return {count} && numbers.contains(0);",
    )
    assert run(source).score == 100


@pytest.mark.proof
def test_a_class_is_not_graded_where_java_cannot_be_confined(
    command, sums, right, write_files, tmp_path
):
    pytest.importorskip("wasmtime")
    write_files(tmp_path, {"class/a/Sums.java": right()})
    env = {"ALGOGRADER_WORKER": "spawn"}
    command("grade", sums, "class", "--out", "out", cwd=tmp_path, env=env)
    result = json.loads((tmp_path / "out/results/a.json").read_text())
    assert result["score"] is None and "Java cannot be confined" in result["flags"][0]
