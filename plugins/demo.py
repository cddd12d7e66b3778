"""The plugin behind `grader demo`."""

from pathlib import Path

import click

from grader import hookimpl

ASSIGNMENT = "knapsack"
# The sample that each student of the term hands in, week by week.
HANDED_IN = {
    "a": ("backtracks", "backtracks", "keeps_a_stack"),
    "b": ("keeps_a_stack", "keeps_a_stack", "backtracks"),
    "c": ("greedy_by_ratio", "greedy_by_ratio", "backtracks"),
    "d": ("refuses_an_exact_fit", "refuses_an_exact_fit", "refuses_an_exact_fit"),
    "e": ("backtracks", "greedy_with_a_sort", ""),
    "f": ("", "backtracks", "greedy_by_ratio"),
}


@hookimpl
def grader_commands() -> list[click.Command]:
    return [demo]


@click.command()
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the reports. [default: demo-results, or demo-term]",
)
@click.option("--language", metavar="CODE", help="The language of feedback and pages, such as es.")
@click.option("--term", is_flag=True, help="Grade a sample term, in place of one week.")
@click.pass_context
def demo(context: click.Context, out: Path | None, language: str | None, term: bool) -> None:
    """Grade a sample class, and say where its report is."""
    import json
    from importlib.resources import files

    from grader.provisional.sandbox import gap
    from grader.translation import speaking, tr

    root, samples = context.find_root(), Path(str(files("grader_samples")))
    assert isinstance(root.command, click.Group)
    out = out or Path("demo-term" if term else "demo-results")
    if term:
        name, arguments, results = "term", [str(_sample_term(samples, out))], out / "week1/results"
    else:
        inputs = samples / "course.yaml", samples / ASSIGNMENT
        name, arguments, results = "grade", [*map(str, inputs)], out / "results"
    command = root.command.get_command(root, name)
    assert command
    # The samples are our own code, so they may run where a stranger's may not.
    arguments += [f"--out={out}", "--unconfined", *([f"--language={language}"] if language else [])]
    with command.make_context(name, arguments, parent=root) as grading:
        command.invoke(grading)
    result = json.loads(min(results.glob("*.json")).read_bytes())
    with speaking(result["language"]):
        if gap(tuple(result["confinement"])):
            warning = tr(
                "grader: unconfined: this machine cannot contain strangers' code; "
                "see `grader doctor`"
            )
            click.echo(warning, err=True)
        click.echo(tr("Open {address}", address=(out / "index.html").resolve().as_uri()))


def _sample_term(samples: Path, out: Path) -> Path:
    """Write the term's inputs, unless they are there, and may have been edited to try things."""
    from grader import write_atomically

    if not (file := out / "inputs/term.yaml").exists():
        copies = {f"inputs/{name}": f"term/{name}" for name in ("roster.csv", "exceptions.csv")}
        copies["week3/marks/sample.csv"] = "term/marks.csv"
        for student, works in HANDED_IN.items():
            for week, work in ((week, work) for week, work in enumerate(works, 1) if work):
                copies[f"inputs/week{week}/{student}.py"] = f"{ASSIGNMENT}/{work}.py"
        for copy, sample in (*copies.items(), ("inputs/term.yaml", "term/term.yaml")):
            write_atomically(out / copy, (samples / sample).read_bytes())
    return file
