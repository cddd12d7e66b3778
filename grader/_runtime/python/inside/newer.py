"""Finding syntax that this Python takes, but the instructor's older one would refuse."""

import ast
import io
import tokenize


def first_newer_line(text: str, version: tuple[int, int]) -> int | None:
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError):
        return None  # It is wrong here too, and is reported as such.
    if refused := _refused_at(text, version):
        # The parser names the line on which it gave up, which may be past the statement's end.
        above = (n for n in ast.walk(tree) if isinstance(n, ast.stmt) and n.lineno <= refused)
        return max(
            (n.lineno for n in above if _refused_at(ast.unparse(n), version)), default=refused
        )
    return _first_free_f_string(text) if version < (3, 12) else None


def _refused_at(text: str, version: tuple[int, int]) -> int:
    try:
        ast.parse(text, feature_version=version)
    except SyntaxError as error:
        return error.lineno or 1
    return 0


def _first_free_f_string(text: str) -> int | None:
    """Before 3.12, a field could not hold its string's own quote, a backslash or a comment."""
    quotes: list[str] = []
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        kind = tokenize.tok_name[token.type]
        if kind == "FSTRING_END":
            quotes.pop()
        elif quotes and kind != "FSTRING_MIDDLE":
            breaks_line = kind == "NL" and len(quotes[0]) == 1
            if breaks_line or kind == "COMMENT" or any(q in token.string for q in (*quotes, "\\")):
                return token.start[0]
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))
    return None
