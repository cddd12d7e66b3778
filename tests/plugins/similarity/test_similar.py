"""`grader similar`. The copies are made here, from the assignments' own sample solutions."""

import ast
import builtins
import json
import random
import re
from pathlib import Path

import pytest

from grader import Result
from grader._classroom.folder import ClassFolder, Graded, Record

ASSIGNMENTS = Path(__file__).parents[3] / "assignments"
PADDING = (
    "def spare{0}(a, b):\n    c = {{k: v for k, v in zip(a, b) if k > {0}}}\n    return c or None"
)
OBVIOUS = """
def main():
    numbers = [int(word) for word in input().split()]
    print(max(numbers) - min(numbers))
main()
"""
JAVA = """
import java.util.Scanner;
public class Main {
  static int gcd(int a, int b) { while (b != 0) { int t = a % b; a = b; b = t; } return a; }
  static long sum(int[] xs) { long s = 0; for (int i = xs.length - 1; i >= 0; i--) s += xs[i] * 2;
    return s > 100 ? s / 2 : -s; }
}
"""
OTHER_C = """
#include <stdio.h>
int main(void) { char line[80]; unsigned n = 0;
  do { switch (*line) { case 'a': n |= 1 << 3; break; default: n ^= ~n; } } while (gets(line));
  printf("%u", n); }
"""


def solutions(assignment):
    return {
        p.stem: p.read_text() for p in sorted(ASSIGNMENTS.glob(f"{assignment}/alternatives/*.py"))
    }


def disguised(source, seed):
    """Rename everything, reorder the functions, and add comments, idle lines and idle functions."""
    chance, tree, names = random.Random(seed), ast.parse(source), {}
    for node in list(ast.walk(tree)):
        for field in ("id", "arg", "name"):
            if isinstance(old := getattr(node, field, None), str) and not hasattr(builtins, old):
                setattr(node, field, names.setdefault(old, f"v{len(names)}"))
        if isinstance(node, ast.FunctionDef | ast.For | ast.While | ast.If):
            node.body.insert(chance.randint(0, len(node.body)), ast.parse("idle = 0").body[0])
    parts = [*map(ast.unparse, tree.body), *map(PADDING.format, range(8))]
    chance.shuffle(parts)
    return "\n\n# My own work.\n".join(parts)


def stored(room, works):
    """Store a class without running it. Each work is Python, or files by name."""
    folder = ClassFolder(room.out)
    for student, work in works.items():
        sources = {"a.py": work} if isinstance(work, str) else work
        about = {"score": 0, "max_score": 1, "checks": (), "sources": sources}
        folder.store(Result(assignment="sample", student=student, **about))
    students = tuple(Graded(student, 0) for student in works)
    folder.save(Record(assignment="sample", title="Sample", finished=True, students=students))


def pairs(room, *options):
    room.run("similar", "out", *options)
    header, *rows = room.table("similar.csv")
    assert header == ["student", "other", "similarity"]
    return {(student, other): float(similarity) for student, other, similarity in rows}


def page(room):
    return (room.out / "similar.html").read_text()


@pytest.mark.parametrize(
    "assignment", sorted(p.parent.name for p in ASSIGNMENTS.glob("*/alternatives"))
)
def test_disguised_copies_rank_first(room, assignment):
    works = solutions(assignment)
    for seed, (name, source) in enumerate(works.items()):
        stored(room, works | {"copy": disguised(source, seed)})
        assert next(iter(pairs(room))) == (name, "copy")


@pytest.mark.parametrize("suffix", ["java", "c", "cpp"])
def test_a_copy_in_the_family_of_c_is_shown_beside_its_original(room, suffix):
    top, gcd, total = re.split(r"(?=  static)", JAVA.rstrip().removesuffix("}"))
    copy = f"/* Mine: if (x) {{ */{top}{total}// <b>Euclid's</b>\n{gcd}}}".replace("xs", "numbers")
    works = {"ana": JAVA, "bo": OTHER_C, "cy": copy.replace("; ", ";\n")}
    stored(room, {student: {f"a.{suffix}": text} for student, text in works.items()})
    found = pairs(room)
    assert list(found) == [("ana", "cy")]
    assert found["ana", "cy"] > 0.5
    parts = page(room).split('class="sides"')[1:]
    assert any(part.count("gcd(") == 2 for part in parts)
    assert any("xs[i]" in part and "numbers[i]" in part for part in parts)


def test_given_code_and_what_most_write_do_not_count(room):
    first, second, *_ = solutions("knapsack").values()
    longer = {"a.py": OBVIOUS + first, "b.py": second}
    stored(room, {f"s{n}": longer if n < 2 else OBVIOUS for n in range(9)})
    assert list(pairs(room)) == [("s0", "s1")]
    room.write({"suite/given.py": first, "suite/handout.md": f"Try\n```\n{second}```\n"}, "out")
    assert max(pairs(room).values(), default=0) < 0.2
    assert "Most solutions are too short to tell apart" in room.run("similar", "out")
    assert "too short to tell apart" in page(room)


@pytest.mark.slow
@pytest.mark.parametrize(("size", "honest"), [(7, 5), (12, 0), (200, 5)])
@pytest.mark.parametrize("hide", [lambda source, _: source, disguised], ids=["same", "disguised"])
def test_a_ring_is_found_however_much_of_the_class_it_is(room, size, honest, hide):
    original, *others = solutions("knapsack").values()
    ring = {f"ring{number}": hide(original, number) for number in range(size)}
    stored(room, ring | {f"alone{n}": source for n, source in enumerate(others[:honest])})
    alike = (pair for pair, similarity in pairs(room).items() if similarity > 0.5)
    assert {student for pair in alike for student in pair} == ring.keys()
    assert f"{size} submissions are nearly the same" in room.run("similar", "out")
    assert "too short to tell</span>" not in page(room).split('<details class="card')[1]
    assert 'class="line matches"' in page(room)


def test_a_ring_leaves_room_on_the_page_for_another_pair(room):
    original, other, *_ = solutions("knapsack").values()
    stored(room, {f"s{n}": original for n in range(20)} | {"ana": other, "bo": disguised(other, 0)})
    room.run("similar", "out")
    assert 'ana <span class="muted">and</span> bo' in page(room)


def test_what_a_package_includes_does_not_count(room, package):
    helper = next(iter(solutions("knapsack").values()))
    files = {"helper.py": helper, "main.py": "import helper\nprint(2 * int(input()))"}
    for student in ("ana", "bo"):
        room.write(files, f"class/{student}")
    room.grade(assignment=str(package({"include/python3/helper.py": helper})))
    assert max(pairs(room).values(), default=0) < 0.5


def test_work_that_could_not_be_run_is_compared_or_else_named(room):
    work = room.RIGHT + next(iter(solutions("knapsack").values()))
    room.write({"ana.py": work, "bo/one.py": work, "bo/two.py": work + "x = 1"}, "class")
    room.grade()
    assert room.scores()["bo"] == "0"
    assert pairs(room)["ana", "bo"] == 1
    stored(room, {"ana": work, "bo": {}})  # As an earlier release left it.
    output = room.run("similar", "out")
    assert "submissions compared: 1" in output
    assert "bo: is not compared: its result holds no code" in output


def test_earlier_work_is_read_in_any_encoding_or_else_named(room):
    stored(room, {"ana": {"Main.java": JAVA}})
    comments = {"shift_jis": "最大公約数を求める", "gbk": "求最大公约数", "cp1250": "część, źródło"}
    earlier = {f"{name}.java": f"// {text}{JAVA}".encode(name) for name, text in comments.items()}
    room.write(earlier | {"zeros.java": bytes(range(256)), "broken.ipynb": "{"}, "old")
    assert pairs(room, "--against=old") == {("ana", f"old/{name}"): 1 for name in comments}
    output = room.run("similar", "out", "--against=old")
    assert "submissions compared: 4" in output
    assert "old/zeros.java: is not compared: it holds no code" in output
    assert "old/broken.ipynb: is not compared: it holds no code" in output


@pytest.mark.parametrize("earlier", ["first", "graded"])
def test_students_are_named_and_never_paired_with_themselves(room, earlier):
    own, other, third = (room.RIGHT + text for text in list(solutions("knapsack").values())[:3])
    room.write({"ana.py": own, "bo.py": other, "Red.py": third}, "first")
    room.write({"ana.py": own, "bo.py": own + other, "Red.py": third + "x = [-1]"}, "class")
    room.write({"r.csv": "student,name,team\nana,Ana Ruiz,\nbo,Bo Lind,\ncy,Cy Ode,Red"})
    room.run("grade", "tiny", "first", "--out=graded", "--unconfined", "-j1")
    room.grade("--roster=r.csv")
    found = pairs(room, "--against", earlier)
    assert [pair for pair, similarity in found.items() if similarity > 0.5] == [("ana", "bo")]
    assert "not compared with themselves: ana, bo, cy" in page(room)
    assert 'Ana Ruiz (ana) <span class="muted">and</span> Bo Lind (bo)' in page(room)


def test_teams_earlier_years_and_notebooks(room):
    own, old, other = (room.RIGHT + text for text in list(solutions("knapsack").values())[:3])
    cells = [{"cell_type": "code", "source": old + "x = '</div><script>'\n"}]
    notebook = json.dumps({"cells": cells, "nbformat": 4})
    room.write({"Red.py": own, "cy.ipynb": notebook, "di.py": own + "# di"}, "class")
    room.write({"old.ipynb": notebook, "twin1.py": other, "twin2.py": other}, "2025")
    room.write({"r.csv": "student,team\nana,Red\nbo,Red\ncy,\ndi,"})
    room.grade("--roster=r.csv")
    room.run("grade", "tiny", "2025", "--out=graded", "--unconfined", "-j1")
    before = room.snapshot()
    for earlier in ("2025", "graded"):
        found = pairs(room, "--against", earlier)
        alike = {pair for pair, similarity in found.items() if similarity > 0.9}
        assert alike == {("ana", "di"), ("bo", "di"), ("cy", f"{earlier}/old")}
        assert ("ana", "bo") not in found
        assert not any("/" in student for student, _ in found)
    assert "<script>" not in page(room)
    assert before.items() <= room.snapshot().items()
    assert "give each earlier class once" in room.run("similar", "out", "--against=out", code=2)


def test_a_rare_wrong_answer_that_two_share_is_evidence(room):
    odd = {"ana.py": "n * 0 + 41", "bo.py": "int('41')"}
    usual = {f"s{number}.py": f"n + {number} - {number}" for number in range(3)}
    room.write({f: room.RIGHT.replace("2 * n", code) for f, code in (odd | usual).items()}, "class")
    room.grade()
    assert ("ana", "bo") in pairs(room)
    assert page(room).count("Both give the wrong answer") == 1
    assert "<code>41</code> to <code>double(0)</code>" in page(room)


def test_what_an_earlier_class_lacks_is_said_to_be_not_compared(room):
    room.write({"class/ana.py": room.RIGHT})
    room.grade()
    room.write({"bo_1_99_tiny.py": room.HALF, "cy_2_text.html": "", "notes.txt": ""}, "earlier")
    output = room.run("similar", "out", "--against=earlier")
    assert "earlier/notes.txt: is not compared: its name is not" in output
    assert "earlier/cy_2_text.html: is not compared: it is a text entry" in output
