"""A package's statement, as students get it."""

import pytest
from grader_plugins.packages.authoring.suite import stored_package

from grader import InputError, load_suite, student_view
from grader._assignments.finding import find_assignment
from grader._authoring.handout import handout
from grader._model.suite import StoredSuite
from grader._pipeline.suites import suite_of

CURRENT = "problem_format_version: 2025-09\nlimits: {time_limit: 5}\n"
TEX, MARKDOWN = "statement/problem.en.tex", "statement/problem.en.md"


def shown(folder, language=None):
    """Build it in this process, which saves starting one."""
    assignment = find_assignment(folder, language)
    functions = stored_package(assignment)[:1]
    suite = suite_of(assignment, StoredSuite(digest="", source="", seeds=(0,), functions=functions))
    with assignment.speaking():
        return handout(suite)


def body(folder):
    return shown(folder).removeprefix("# doubling").partition("## Sample 1")[0].strip()


@pytest.mark.parametrize(
    ("tex", "markdown"),
    [
        (
            "Print \\emph{twice} $n$.% Easy\n\\section*{Input}\nOne \\texttt{int}.",
            "Print *twice* $n$.\n\n## Input\n\nOne `int`.",
        ),
        (r"At most $\constant{most}$, or {{most.tex}}.", "At most $900$, or 9 hundred."),
        (r"\newcommand{\big}[1]{10^{#1}}\def\v{N}\(1\le\v\le\big{9}\)", r"$1\le N\le10^{9}$"),
        (r"Se\~nor G\"odel's ``50\%'' \ldots{} a~b -- \$3", 'Señor Gödel\'s "50%" … a b – \\$3'),
        (
            "\\begin{tabular}{|l|l|l|}\\hline\n"
            "\\multicolumn{2}{c}{\\textbf{Set}} & Size \\\\ \\hline\n"
            "1 & a\\&b & $|s| < 9$ \\\\ \\hline\n\\end{tabular}",
            "| **Set** |  | Size |\n| --- | --- | --- |\n| 1 | a&b | $\\|s\\| < 9$ |",
        ),
        (
            "\\begin{enumerate}\n  \\item Read\n  it.\n  \\item Add:\\begin{itemize}\\item[x] twice"
            "\\end{itemize}\\end{enumerate}",
            "1. Read\n   it.\n2. Add:\n\n   - x twice",
        ),
        (
            "\\begin{lstlisting}[language=C]\nif (a % 2)\n  \\fi\n\\end{lstlisting}",
            "~~~\nif (a % 2)\n  \\fi\n~~~",
        ),
        (r"\verb*|5%| \url{https://a.example/~b%20c}", "`5%` <https://a.example/~b%20c>"),
        (r"{\bf Up} to \maxn.", r"Up to \maxn ."),
        (r"\begin{Input}One $a \iff b$.\end{Input}", "## Input\n\nOne $a \\iff b$."),
        (r"\input{parts/end}", "The end."),
        (r"The end. \\", "The end."),
    ],
)
def test_tex_becomes_markdown(package, tex, markdown):
    constants = "constants: {most: {value: 900, tex: 9 hundred}}"
    files = {"problem.yaml": CURRENT + constants, "statement/parts/end.tex": "The end."}
    assert body(package(files | {TEX: tex})) == markdown


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (TEX, "A\\begin{comment}\n{ key \\fi\n\\end{comment}B"),
        (TEX, r"A\iffalse key \ifx a b \else key \fi key \else B\fi"),
        (TEX, r"\newif\ifnotes\newif\iftask\tasktrue\ifnotes key\fi\iftask AB\else key\fi"),
        (TEX, r"\newcommand{\note}[2][x]{}A\note{key {key}}B\todo[inline]{key}"),
        (TEX, r"\excludecomment{jury}A\begin{jury}key\end{jury}B"),
        (TEX, r"\ifdefined\jury key\fi AB"),
        (TEX, r"\title{key}\begin{document}AB\end{document}key"),
        (TEX, "AB\\endinput\nkey"),
        (TEX, "A\\\\% key\nB% key"),
        (MARKDOWN, "A<!-- key\n\n`key` -->B\n\n[//]: # (key\nkey)\n<!-- key"),
    ],
)
def test_what_an_author_hides_reaches_no_handout(package, file, text):
    assert "".join(body(package({file: text})).split()) == "AB"


def test_code_in_markdown_keeps_what_looks_like_a_comment(package):
    text = "Drop `<!-- a -->` from:\n\n```html\n<!-- b -->\n```"
    assert body(package({MARKDOWN: text})) == text


@pytest.mark.parametrize(
    ("tex", "words"),
    [
        (r"\ifnum 1=2 key\fi", r"problem.en.tex uses \\ifnum"),
        (r"\newenvironment{jury}{\comment}{}\begin{jury}key\end{jury}", r"uses \\comment"),
        (r"\iffalse key", "has a condition with no"),
        (r"\def\a{\a\a}\a", "a command that never ends"),
        (r"\input{../data/secret/1.in}", "which is not in its folder"),
        (r"\textbf{key", "is not valid TeX"),
        (r"\emph\href", "lacks its arguments"),
        ("{" * 3000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_statement_that_we_cannot_follow_is_not_handed_out(package, tex, words):
    task = package({TEX: tex})
    with pytest.raises(InputError, match=words):
        shown(task)
    (task / MARKDOWN).write_text("Double it.")
    assert body(task) == "Double it."


def test_a_statement_outside_the_package_is_not_handed_out(package, tmp_path):
    task = package({"statement/problem.sv.md": "Dubbla talet."})
    (tmp_path / "outside").write_text("Private")
    (task / MARKDOWN).symlink_to(tmp_path / "outside")
    with pytest.raises(InputError, match="not a file of the package"):
        shown(task)


def test_samples_are_shown_where_and_as_the_author_says(package):
    files = {
        TEX: r"First \nextsample Second \remainingsamples Last",
        "data/sample/1.in.statement": "12...",
        "data/sample/1.out": "twice",
        "data/sample/2.in": "5",
        "data/sample/2.ans": "10",
        "data/sample/2.ans.statement": "ten",
    }
    assert " ".join(shown(package(files)).split()).startswith(
        "# doubling First ## Sample 1 Input: 12... Output: twice "
        "Second ## Sample 2 Input: 5 Output: ten Last ## Limits"
    )


def test_a_report_shows_a_samples_output_and_not_the_validators_file(package, run_program):
    files = {
        "problem.yaml": CURRENT,
        "output_validator/a.py": "exit(43)",
        "data/sample/1.out": "any",
    }
    result = student_view(run_program({"a.py": "print(1)"}, package(files)))
    assert result.checks[0].counterexample.expected == "any"


@pytest.mark.parametrize(
    ("name", "language", "start"),
    [
        ("", "en", "# Twice\n\nDouble it."),
        ("name: {sv: Dubbel, en: Double}", "en", "# Double\n\nDouble it."),
        ("name: Double", "es", "# El doble\n\nDuplícalo."),
        ("name: {en: Double, es: Doble}", "es-MX", "# Doble\n\nDuplícalo."),
    ],
)
def test_the_title_and_the_statement_are_in_the_courses_language(package, name, language, start):
    files = {
        "problem.yaml": CURRENT + name,
        TEX: "% \\problemname{Old}\n\\problemname{Twice} % {key}\nDouble it.",
        "statement/problem.es.tex": r"\problemname{El doble}Dupl\'icalo.",
    }
    assert shown(package(files), language).startswith(start)


def test_headings_and_checks_are_in_the_courses_language(package, command):
    task = package()
    load_suite(task)  # The suite that is built in English serves too.
    text = command("show", task, "--language", "es").stdout
    assert "## Ejemplo 1\n\nEntrada:" in text and "Resuelve los ejemplos" in text
    assert not any(word in text for word in ("statement", "Solves", "Output", "computer"))


def test_the_limits_say_what_another_computer_gets(package):
    assert "MB |\n\nA slower computer gets more time in proportion" in shown(package())
