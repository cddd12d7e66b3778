"""Grade a term, and then again with nothing changed. Print the ratio. Linux only."""

import tempfile
from pathlib import Path

from measuring import GRADER, begin, measure, report, show

WEEKS, STUDENTS = 12, 300
TASK = Path(__file__).with_name("five_checks")


def write_term(folder):
    names = [f"sample{number:03}" for number in range(STUDENTS)]
    (folder / "roster.csv").write_text("\n".join(["student", *names]))
    lines = [f"extends: {TASK}", "roster: roster.csv", "timezone: UTC", "slip_days: 3"]
    lines += ["late: {percent_per_day: 10}", "drop_lowest: 1", "assignments:"]
    model = (TASK / "solution.py").read_text()
    for week in range(1, WEEKS + 1):
        lines.append(f"  week{week}: {{due: 2020-{week:02}-10 23:59, submissions: w{week}}}")
        (download := folder / f"w{week}").mkdir()
        for name in names:  # Equal work would be run only once.
            (download / f"{name}.py").write_text(f"{model}\nAUTHOR = {name!r}\n")
    (folder / "term.yaml").write_text("\n".join(lines))


def main():
    begin()
    measure(GRADER, "show", TASK)  # Builds its suite.
    with tempfile.TemporaryDirectory() as name:
        write_term(folder := Path(name))
        print(f"\nA term of {WEEKS} weeks and {STUDENTS} students: seconds of waiting")
        first, again = (
            measure(GRADER, "term", "term.yaml", "--out", "out", cwd=folder).wall for _ in range(2)
        )
        show("the first run", first)
        show("an unchanged rerun", again)
        report("the rerun over the first run", again / first, most=0.05)


if __name__ == "__main__":
    main()
