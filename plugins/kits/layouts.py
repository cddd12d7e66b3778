"""What each target adds to the plain kit, or leaves out of it."""

import json
from functools import cache, partial
from textwrap import fill

from jinja2 import Environment

from grader import Suite
from grader.provisional.kinds import StoredPython
from grader.provisional.python import python_for
from grader.translation import phrase, tr

from ..reports.pages import templates_beside
from ..services.gradescope import without_score

Files = dict[str, bytes]

# Of Gradescope's 768 MB, the rest is for the grader, its harness, and a worker's overshoot.
GRADESCOPE_WORKER_MB = 512
# By language and package manager. Java is apart, as its packages are named for their versions.
_PACKAGES = {
    "c": {"apt": "gcc libc6-dev", "dnf": "gcc"},
    "cpp": {"apt": "g++", "dnf": "gcc-c++"},
}
_UNFINISHED = phrase(
    "No score: grading did not finish. Please tell your instructor, and see whether "
    "`grader check` is slow on your own computer too."
)


def for_students(suite: Suite, files: Files) -> Files:
    added = _rendered(
        suite,
        {
            "README.md": "students/readme.md",
            "test_checks.py": "students/checks.py",
            ".gitattributes": "students/gitattributes",
            ".gitignore": "students/gitignore",
            ".github/workflows/grade.yml": "students/github.yml",
            ".gitlab-ci.yml": "students/gitlab.yml",
        },
    )
    return files | added | {"README.md": files["README.md"] + added["README.md"]}


def for_gradescope(suite: Suite, files: Files) -> Files:
    names = ("setup.sh", "run_autograder", "grade.py", "course.yaml")
    memory_mb = min(suite.assignment.settings.limits.memory_mb, GRADESCOPE_WORKER_MB)
    added = _rendered(suite, {name: f"gradescope/{name}" for name in names}, memory_mb=memory_mb)
    with suite.assignment.speaking():
        unfinished = without_score(tr(_UNFINISHED), [])
    return _for_a_service(files) | added | {"unfinished.json": unfinished.encode()}


def for_classroom50(suite: Suite, files: Files) -> Files:
    return _for_a_service(files) | _rendered(suite, {"autograder.py": "classroom50/autograder.py"})


def _for_a_service(files: Files) -> Files:
    """Keep what grades, in a folder that no upload skips for starting with a dot."""
    hidden, shown = ".grader/", "assignment/"
    kept = {n.replace(hidden, shown): files[n] for n in files if n.startswith(hidden)}
    requirements = files["requirements.txt"].replace(hidden.encode(), shown.encode())
    return kept | {"requirements.txt": requirements}


def _rendered(suite: Suite, templates: dict[str, str], **values: object) -> Files:
    needed = _languages(suite)
    values |= {
        "name": suite.assignment.name,
        "language": suite.assignment.settings.language,
        "work": "`, `".join(suite.work_files),
        "functions": suite.stored.functions,
        "is_program": bool(needed) and not isinstance(suite.stored.functions[0], StoredPython),
        "allows_python": suite.assignment.settings.allows_python,
        "packages": {
            manager: " ".join(_PACKAGES[name][manager] for name in _PACKAGES if name in needed)
            for manager in ("apt", "dnf")
        },
        "needs_java": "java" in needed,
        # The instructor's own, so that what runs in CI also runs when the class is graded.
        "python": "{}.{}".format(*python_for(suite.assignment.settings)),
    }
    with suite.assignment.speaking():
        return {
            path: _environment().get_template(f"{template}.jinja").render(values).encode()
            for path, template in templates.items()
        }


def _languages(suite: Suite) -> set[str]:
    """Name those whose compilers a service may have to install."""
    settings = suite.assignment.settings
    return {name for function in suite.stored.functions for name in function.languages(settings)}


@cache
def _environment() -> Environment:
    environment = templates_beside(__name__, are_pages=False)
    # Python and YAML both read a JSON string, whatever quotes a translation has.
    environment.filters["quoted"] = partial(json.dumps, ensure_ascii=False)
    environment.filters["paragraph"] = partial(fill, width=100, break_on_hyphens=False)
    return environment
