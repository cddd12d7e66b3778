"""TeX as Markdown. Formulas stay in TeX, and so does a command that we do not know."""

import re
import textwrap
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from .tex_source import Unreadable

# Each command's arguments, as the library writes them, and what it becomes.
_COMMANDS = {
    **dict.fromkeys(("emph", "textit", "textsl", "underline"), ("{", "*%s*")),
    **dict.fromkeys(("textsc", "textsf", "textrm", "textnormal", "mbox", "fbox"), ("{", "%s")),
    **dict.fromkeys(("texttt", "t"), ("{", "`%s`")),
    **dict.fromkeys(("section", "subsection"), ("*[{", "\n\n## %(3)s\n\n")),
    **dict.fromkeys(("subsubsection", "paragraph"), ("*[{", "\n\n### %(3)s\n\n")),
    **dict.fromkeys(("problemname", "label", "cline", "phantom", "hphantom"), ("{", "")),
    **dict.fromkeys(("todo", "marginpar"), ("[{", "")),
    **dict.fromkeys(("vspace", "hspace"), ("*{", "")),
    **dict.fromkeys(("multirow", "multicolumn", "resizebox"), ("{{{", "%(3)s")),
    "textbf": ("{", "**%s**"),
    "sout": ("{", "~~%s~~"),
    "caption": ("[{", "\n\n%(2)s\n\n"),
    "footnote": ("[{", " (%(2)s)"),
    "epigraph": ("{{", "\n\n%s (%s)\n\n"),
    "illustration": ("{{{", "\n\n![](%(2)s)\n\n%(3)s\n\n"),
    "includegraphics": ("[{", "![](%(2)s)"),
    "scalebox": ("{{", "%(2)s"),
    "setlength": ("{{", ""),
    "par": ("", "\n\n"),
    "newline": ("", "  \n"),
    "\\": (None, "  \n"),
    "$": ("", "\\$"),
    "nextsample": ("", "\n\n{{nextsample}}\n\n"),
    "remainingsamples": ("", "\n\n{{remainingsamples}}\n\n"),
}
_LAYOUT = (
    *("noindent", "centering", "hfill", "vfill", "newpage", "clearpage", "pagebreak"),
    *("smallskip", "medskip", "bigskip", "hline", "toprule", "midrule", "bottomrule"),
    *("bf", "it", "tt", "em", "bfseries", "itshape", "ttfamily", "tiny", "scriptsize"),
    *("footnotesize", "small", "normalsize", "large", "Large", "LARGE", "huge", "Huge"),
)
_ARGUMENTS = {"tabular": "[{", "wrapfigure": "[{{", "minipage": "[{", "subfigure": "[{"}
_SECTIONS = {"Input": "{{inputheading}}", "Output": "{{outputheading}}"}
_QUOTES = {"``": '"', "''": '"', "~": " ", "&": "&"}


def as_markdown(source: str) -> str:
    grammar = latexwalker.get_default_latex_context_db()
    arguments = {name: each for name, (each, _) in _COMMANDS.items() if each is not None}
    arguments |= {"url": "{", "href": "{{"}
    grammar.add_context_category(
        "statements",
        macros=[macrospec.MacroSpec(*each) for each in arguments.items()],
        environments=[macrospec.EnvironmentSpec(*each) for each in _ARGUMENTS.items()],
        prepend=True,
    )
    writer = _Writer(math_mode="verbatim", strict_latex_spaces="based-on-source")
    try:
        # The empty group ends the search for an argument, as after a last `\\`.
        walker = latexwalker.LatexWalker(source + " {}", grammar, tolerant_parsing=False)
        text = writer.nodelist_to_text(walker.get_latex_nodes()[0])
    except latexwalker.LatexWalkerError as error:
        raise Unreadable(f"is not valid TeX ({getattr(error, 'msg', error)})") from None
    except (LookupError, AttributeError, TypeError):  # As the library fails on `\emph\href`.
        raise Unreadable("has a command that lacks its arguments") from None
    except RecursionError:
        raise Unreadable("is nested too deeply") from None
    return re.sub(r"\n(?:[ \t]*+\n){2,}", "\n\n", text)


class _Writer(latex2text.LatexNodes2Text):  # type: ignore[misc]
    """The library knows the accents and the symbols."""

    def macro_node_to_text(self, node: Any) -> str:
        name = node.macroname
        if name in _LAYOUT:
            return ""
        if name in _COMMANDS:
            return str(self.apply_simplify_repl(node, _COMMANDS[name][1], name))
        if name == "verb":
            return f"`{node.nodeargd.verbatim_text}`"
        if name in ("url", "href"):
            address = node.nodeargd.argnlist[0].latex_verbatim()[1:-1].replace("\\", "")
            return (
                f"<{address}>"
                if name == "url"
                else f"[{self.node_arg_to_text(node, 1)}]({address})"
            )
        if self.latex_context.get_macro_spec(name) is None:
            return f"\\{name} "
        return str(super().macro_node_to_text(node))

    def specials_node_to_text(self, node: Any) -> str:
        return _QUOTES.get(node.specials_chars) or str(super().specials_node_to_text(node))

    def chars_node_to_text(self, node: Any, textcol: int = 0) -> str:
        return str(node.chars).replace("`", "'")  # It opens a quotation, and not code.

    def environment_node_to_text(self, node: Any) -> str:
        name = node.environmentname
        if name == "verbatim":
            code = node.nodeargd.verbatim_text.strip("\n").rstrip()
            text = f"~~~\n{code}\n~~~"
        elif name.rstrip("*") in ("align", "equation", "eqnarray", "gather", "multline"):
            text = f"$$\n{node.latex_verbatim()}\n$$"
        elif name in ("itemize", "enumerate", "description"):
            text = self._list(node.nodelist, is_numbered=name == "enumerate")
        elif name.startswith("tabular"):
            text = self._table(node.nodelist)
        else:
            text = self.nodelist_to_text(node.nodelist).strip()
        if name in ("quote", "quotation"):
            text = textwrap.indent(text, "> ", lambda line: True)
        if name in _SECTIONS:
            text = f"{_SECTIONS[name]}\n\n{text}"
        return f"\n\n{text}\n\n"

    def _list(self, nodes: list[Any], *, is_numbered: bool) -> str:
        items: list[list[Any]] = []
        for node in nodes:
            if getattr(node, "macroname", "") == "item":
                items.append([node.nodeargd.argnlist[0]])  # Its label, if it has one.
            elif items:
                items[-1].append(node)
        lines = []
        for number, (label, *rest) in enumerate(items, 1):
            marker = f"{number}. " if is_numbered else "- "
            text = f"{self.node_to_text(label)} {self.nodelist_to_text(rest).strip()}"
            lines.append(marker + textwrap.indent(text, " " * len(marker)).lstrip())
        return "\n".join(lines)

    def _table(self, nodes: list[Any]) -> str:
        rows: list[list[list[Any]]] = [[[]]]
        for node in nodes:
            if getattr(node, "macroname", "") == "\\":
                rows.append([[]])
            elif getattr(node, "specials_chars", "") == "&":
                rows[-1].append([])
            else:
                rows[-1][-1].append(node)
        texts = [
            cells for row in rows if any(cells := [t for cell in row for t in self._cells(cell)])
        ]
        width = max(map(len, texts), default=0)
        heading = texts[0] if texts else []
        lines = [heading + [""] * (width - len(heading)), ["---"] * width, *texts[1:]]
        return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)

    def _cells(self, nodes: list[Any]) -> list[str]:
        """One that spans columns is followed by empty ones."""
        text = " ".join(self.nodelist_to_text(nodes).split()).replace("|", "\\|")
        spans = (n for n in nodes if getattr(n, "macroname", "") == "multicolumn")
        columns = next((span.nodeargd.argnlist[0].latex_verbatim() for span in spans), "1").strip(
            "{}"
        )
        return [text, *[""] * (int(columns) - 1 if re.fullmatch("[0-9]{1,2}", columns) else 0)]
