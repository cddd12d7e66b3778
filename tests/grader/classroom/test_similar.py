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
    stored(room, {f"s{n}": first + second * (n < 2) for n in range(9)})
    assert list(pairs(room)) == [("s0", "s1")]
    room.write({"suite/given.py": second}, "out")
    assert max(pairs(room).values(), default=0) < 0.2
    assert "Most solutions are too short to tell apart" in room.run("similar", "out")
    assert "too short to tell apart" in page(room)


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
