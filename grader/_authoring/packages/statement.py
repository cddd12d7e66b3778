"""A package's statement as a handout, with its samples. Formulas stay in TeX."""

import re
from collections.abc import Sequence

from grader._assignments.package import statement_of
from grader._model.program import as_bytes
from grader._model.suite import StoredCase
from grader._model.values.codec import decode

from .files import Package

_BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_FROM_TEX = (
    (r"(?m)(?<!\\)%.*$", ""),
    (rf"\\(?:problemname|illustration|includegraphics(?:\[.*?\])?)(?:\s*{_BRACED})+", ""),
    (r"\\(?:sub)*section\*?\{(.*?)\}", r"\n## \1\n"),
    (r"\\(?:emph|textit)\{([^{}]*)\}", r"*\1*"),
    (r"\\textbf\{([^{}]*)\}", r"**\1**"),
    (r"``|''", '"'),
    (r"\\texttt\{([^{}]*)\}", r"`\1`"),
    (r"\\(?:begin|end)\{(?:itemize|enumerate|center)\}|\\noindent\b", ""),
    (r"(?m)^[ \t]*\\item\b", "-"),
    (r"(?m)^[ \t]+", ""),
    (r"\n{3,}", "\n\n"),
)
_SAMPLE_CHARACTERS = 2_000


def statement(package: Package, title: str, samples: Sequence[StoredCase]) -> str:
    text, suffix = statement_of(package.folder)
    text = package.filled(text.encode()).decode().replace("\r\n", "\n")
    for pattern, replacement in _FROM_TEX if suffix == ".tex" else ():
        text = re.sub(pattern, replacement, text)
    parts = [f"# {title}", text.strip() or "The statement is handed out separately."]
    for number, case in enumerate(samples, 1):
        parts += [f"## Sample {number}", "Input:", _block(*decode(case.args))]
        parts += ["Output:", _block(decode(case.answer))]
    return "\n\n".join(parts) + "\n"


def _block(text: str) -> str:
    shown = text[:_SAMPLE_CHARACTERS] + "…" * (len(text) > _SAMPLE_CHARACTERS)
    lines = as_bytes(shown).decode(errors="replace").splitlines()
    return "\n".join(f"    {line}" for line in lines) or "(nothing)"
