"""Nothing that a student or a marker reads may bypass the catalogues.

Text that is code, or is for authors, has the comment `# English` on one of its statement's lines.
"""

import ast
import html
import re
from pathlib import Path

import pytest
from jinja2 import Environment, nodes

from grader.translation import in_templates

ROOT = Path(__file__).parents[3]
UNTRANSLATED = (
    *("grader/_authoring/", "grader/_plugins/", "grader/strategies.py", "grader/__init__.py"),
    *(f"grader/_cli/{name}.py" for name in ("authoring", "translate")),
    *(f"grader/_assignments/{name}.py" for name in ("forbidden", "limits", "package")),
    *(f"grader/_assignments/{name}.py" for name in ("settings", "suites")),
    *(f"grader/_support/{name}.py" for name in ("catalogues", "yaml")),
    "grader/_kit/independence.py",
    "grader/_kit/engine.py",
    # These run before a language is known, or in none.
    *(f"grader/_cli/{name}.py" for name in ("browse", "options")),
    "grader/_assignments/finding.py",
    # These hold code and names as text.
    *(
        "grader/_sandbox/inside/",
        "grader/_runtime/programs/inside/commands.py",
        "grader/_runtime/python/inside/edits/",
    ),
)
PYTHON = [
    path.relative_to(ROOT).as_posix()
    for pattern in (
        "grader/**/*.py",
        "plugins/**/*.py",
        "assignments/*/judges.py",
        "assignments/*/figures.py",
    )
    for path in sorted(ROOT.glob(pattern))
    if not path.relative_to(ROOT).as_posix().startswith(UNTRANSLATED)
]
TEMPLATES = [
    path.relative_to(ROOT).as_posix()
    for pattern in ("plugins/**/*.html", "plugins/**/*.md.jinja")
    for path in sorted(ROOT.glob(pattern))
]
SCRIPTS = [
    p.relative_to(ROOT).as_posix() for d in ("grader", "plugins") for p in (ROOT / d).rglob("*.js")
]
PROSE = re.compile(
    r"[A-Za-z]{2,}[,;]? [a-z]{2,}|\b[A-Za-z]{3,}[,:]? \{\}|\{\}[,:;]? [a-z]{3,}\b"
    r"|^(?!None)[A-Z][a-z]{2,}[.:]?$"
)
MARKING = {"tr", "tr_n", "phrase"}
NOT_FOR_READERS = {
    *("GraderFault", "TypeError", "ValueError", "OSError", "RuntimeError", "AttributeError"),
    *("compile", "match", "fullmatch", "search", "findall", "sub", "TypeVar"),
    *("limited", "startswith", "option", "argument", "command", "BadParameter"),
}


def unmarked(source):
    lines = source.splitlines()

    def visit(node, is_exempt):
        if isinstance(node, ast.stmt) and not hasattr(node, "body"):
            is_exempt |= any(
                "# English" in line for line in lines[node.lineno - 1 : node.end_lineno]
            )
        if isinstance(node, ast.Assert) or (
            isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        ):
            return
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.Call):
            called = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
            is_exempt |= called in NOT_FOR_READERS
            if called in MARKING:
                children = [c for c in children if not isinstance(c, ast.Constant)]
        for field in ("annotation", "returns"):
            children = [c for c in children if c is not getattr(node, field, None)]
        text = node.value if isinstance(node, ast.Constant) else None
        if isinstance(node, ast.JoinedStr):
            text = "".join(
                part.value if isinstance(part, ast.Constant) else "{}" for part in node.values
            )
            children = [part.value for part in node.values if not isinstance(part, ast.Constant)]
        is_exempt |= isinstance(text, str) and "# English" in lines[node.lineno - 1]
        if (
            isinstance(text, str)
            and not is_exempt
            and PROSE.search(re.sub(r"<[^>]*(>|$)", "\n", text))
        ):
            yield f"line {node.lineno}: {text}"
        for child in children:
            yield from visit(child, is_exempt)

    return list(visit(ast.parse(source), False))


def words_outside_trans(template):
    tree = in_templates(Environment()).parse(template)
    markup = "\0".join(node.data for node in tree.find_all(nodes.TemplateData))
    markup = re.sub(
        r"(?s)<(script|style|code|kbd)\b.*?</\1>|```.*?```|`[^`\n]*`|<!.*?>", " ", markup
    )
    labels = re.findall(r'\b(?:title|alt|placeholder|aria-label|data-label)="([^"]*)"', markup)
    text = html.unescape(" ".join([re.sub(r"<[^>]*>", " ", markup), *labels]))
    marked = {
        id(arg)
        for call in tree.find_all(nodes.Call)
        for arg in call.args
        if getattr(call.node, "name", "") in ("_", "gettext", "ngettext")
    }
    constants = (n.value for n in tree.find_all(nodes.Const) if id(n) not in marked)
    prose = [each for each in constants if isinstance(each, str) and PROSE.search(each)]
    return [*re.findall(r"(?<![\w./-])[A-Za-z][a-z]+(?![\w/-]|\.\w)", text), *prose]


@pytest.mark.parametrize("folder", sorted({"/".join(path.split("/")[:2]) for path in PYTHON}))
def test_sentences_in_python_are_marked(folder):
    paths = (path for path in PYTHON if path == folder or path.startswith(f"{folder}/"))
    found = [f"{p}, {each}" for p in paths for each in unmarked((ROOT / p).read_text("utf-8"))]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("path", TEMPLATES)
def test_words_in_templates_are_marked(path):
    assert words_outside_trans((ROOT / path).read_text("utf-8")) == []


@pytest.mark.parametrize("path", sorted(SCRIPTS))
def test_scripts_take_their_words_from_the_page(path):
    lines = (ROOT / path).read_text("utf-8").splitlines()
    code = "\n".join(re.sub(r"(^|\s)//.*", "", line) for line in lines if "// English" not in line)
    strings = (m[2] for m in re.finditer(r"""(["'`])((?:\\.|(?!\1).)*)\1""", code))
    assert [s for s in strings if PROSE.search(re.sub(r"\$\{.*?\}", "{}", s))] == []


@pytest.mark.parametrize(
    "code",
    [
        'say("went wrong")',
        'say(f"line {n}")',
        'say(f"{n} calls")',
        'x = tr(f"at {n} now")',
        'x = "Score"',
    ],
)
def test_the_search_sees_a_sentence_that_is_not_marked(code):
    assert len(unmarked(code)) == 1
    assert words_outside_trans('<p title="Score">{% trans %}Yes{% endtrans %} no</p>') == [
        "no",
        "Score",
    ]
