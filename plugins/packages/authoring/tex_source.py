"""The part of a TeX source that would be printed, with the author's own commands expanded.

Authors hide notes and solutions in many ways, so what cannot be decided here is refused.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?sx)
    \\begin\ *\{(?P<raw>verbatim\*?|lstlisting|minted|comment|solution|tikzpicture)\}
        (?P<body>.*?)(?:\\end\ *\{(?P=raw)\}|\Z)
    | \\verb\*?(?P<bar>[^a-zA-Z*\n])[^\n]{0,500}?(?P=bar)
    | \\(?:url|href|begin|end)\ *\{[^{}]*\}
    | %[^\n]*(?:\n[ \t]*+(?!\n))?
    | \n[ \t]* | [ \t]+
    | \\[a-zA-Z]+ | \\. | \#[1-9] | .
    """
)
_OPTIONS = re.compile(r"\A(?:\[[^\]]*\])?(?:\{\w+\})?[ \t]*\n")  # Those of a listing.
_SPELLINGS = {r"\(": "$", r"\)": "$", r"\[": "$$", r"\]": "$$"}
_DEFINING = (r"\newcommand", r"\renewcommand", r"\providecommand")
_UNDECIDED = re.compile(
    r"\\(?:if(?!f$)\w*|let|[egx]def|catcode|csname|setbox|comment|(?:Re)?[Nn]ewEnviron"
    r"|\w+Document(?:Command|Environment))"
)
_MOST_CHARACTERS = 600_000


class Unreadable(Exception):
    """Its argument completes "the statement ..."."""


class _Command(NamedTuple):
    body: list[str]
    arguments: int = 0
    default: list[str] | None = None  # Of the first argument, if that is optional.


def printed_part(source: str, read: Callable[[str], str]) -> str:
    """`read` gives the text of a file that the source takes in."""
    return _Expansion(source, read).text()


def _tokens(source: str) -> list[str]:
    tokens = []
    for match in _TOKEN.finditer(source):
        token, raw = match[0], match["raw"]
        if token == r"\endinput":
            break
        if raw in ("comment", "solution") or token.startswith("%"):
            continue
        if raw == "tikzpicture":
            token = "[TikZ]"
        elif raw:
            token = rf"\begin{{verbatim}}{_OPTIONS.sub('', match['body'])}\end{{verbatim}}"
        elif token.startswith("\n"):
            token = "\n"  # Markdown would take an indented line for code.
        elif token.startswith(r"\verb*"):
            token = token.replace("*", "", 1)
        elif token.startswith((r"\url", r"\href")):
            token = re.sub(r"\\?%", r"\\%", token)
        elif token.startswith((r"\begin", r"\end")):
            token = token.replace(" ", "")
        tokens.append(_SPELLINGS.get(token, token))
    return tokens


class _Expansion:
    def __init__(self, source: str, read: Callable[[str], str]) -> None:
        self._read, self._spent = read, 0
        self._coming: list[str] = []  # The next token is last.
        self._commands: dict[str, _Command] = {}
        self._switches = {r"\iftrue": True, r"\iffalse": False}
        self._hidden: set[str] = set()  # What begins each environment that is left out.
        self._take_in(source)

    def text(self) -> str:
        printed = [""]
        while self._coming and (token := self._coming.pop()) != r"\end{document}":
            if token == r"\begin{document}":
                printed = [""]
            elif not self._obey(token):
                if token.isalpha() and re.fullmatch(r"\\[a-zA-Z]+", printed[-1]):
                    printed.append(" ")  # Or the letter would join the command's name.
                printed.append(token)
        return "".join(printed)

    def _obey(self, token: str) -> bool:
        """Return False for a token that is simply printed."""
        if token in self._hidden:
            end = token.replace(r"\begin", r"\end", 1)
            while self._coming and self._coming.pop() != end:
                pass
        elif token in self._commands:
            self._expand(self._commands[token])
        elif token in self._switches:
            if not self._switches[token]:
                self._skip_branch()
        elif token == r"\ifdefined":
            if self._name() not in self._commands:
                self._skip_branch()
        elif token == r"\else":
            self._skip_branch()
        elif token == r"\newif":
            self._switches[self._name()] = False
        elif (switch := re.sub(r"^\\(\w+)(true|false)$", r"\\if\1", token)) in self._switches:
            self._switches[switch] = token.endswith("true")
        elif token in (*_DEFINING, r"\def", r"\newenvironment", r"\renewenvironment"):
            self._define(token)
        elif token == r"\excludecomment":
            self._hidden.add(rf"\begin{{{self._name()}}}")
        elif token in (r"\input", r"\include"):
            self._take_in(self._read(self._name()))
        elif _UNDECIDED.fullmatch(token):
            raise Unreadable(f"uses {token}, so we cannot tell what students may read")
        else:
            return token == r"\fi"
        return True

    def _define(self, token: str) -> None:
        self._take("*")
        name, count = self._name(), 0
        if token == r"\def":
            while self._take(f"#{count + 1}"):
                count += 1
            if not self._is_next("{"):
                raise Unreadable(f"defines {name} in a way that we cannot follow")
        elif written := self._optional():
            count = int(written[0]) if written[0] in "0123456789" else 0
        default = self._optional()
        command = _Command(self._argument(), count, default)
        if token.endswith("environment"):
            self._commands[rf"\end{{{name}}}"] = _Command(self._argument())
            name = rf"\begin{{{name}}}"
        if token != r"\providecommand" or name not in self._commands:
            self._commands[name] = command

    def _expand(self, command: _Command) -> None:
        values = []
        if command.default is not None:
            given = self._optional()
            values.append(command.default if given is None else given)
        while len(values) < command.arguments:
            values.append(self._argument())
        named = {f"#{number}": value for number, value in enumerate(values, 1)}
        for token in reversed(command.body):
            self._insert(named.get(token, [token]))

    def _skip_branch(self) -> None:
        depth = 0
        while self._coming:
            token = self._coming.pop()
            if depth == 0 and token in (r"\else", r"\fi"):
                return
            if token == r"\fi":
                depth -= 1
            elif token.startswith(r"\if") and token not in (r"\iff", r"\ifthenelse"):
                depth += 1
        raise Unreadable(r"has a condition with no \fi")

    def _take_in(self, source: str) -> None:
        self._spend(len(source))
        self._insert(_tokens(source))

    def _insert(self, tokens: list[str]) -> None:
        self._spend(1 + sum(map(len, tokens)))
        self._coming += reversed(tokens)

    def _spend(self, characters: int) -> None:
        self._spent += characters
        if self._spent > _MOST_CHARACTERS:
            raise Unreadable("is too long, or has a command that never ends")

    def _is_next(self, token: str) -> bool:
        """Look past a space and a line's end, but leave them."""
        nearest = reversed(self._coming[-3:])
        return next((each for each in nearest if not each.isspace()), "") == token

    def _take(self, token: str) -> bool:
        if not self._is_next(token):
            return False
        while self._coming.pop() != token:
            pass
        return True

    def _name(self) -> str:
        return "".join(self._argument()).strip()

    def _optional(self) -> list[str] | None:
        return self._up_to("]") if self._take("[") else None

    def _argument(self) -> list[str]:
        if self._take("{"):
            return self._up_to("}")
        while self._coming and self._coming[-1].isspace():
            self._coming.pop()
        return [self._coming.pop()] if self._coming else []

    def _up_to(self, closing: str) -> list[str]:
        tokens: list[str] = []
        depth = 0
        while self._coming:
            token = self._coming.pop()
            if depth == 0 and token == closing:
                return tokens
            depth += {"{": 1, "}": -1}.get(token, 0)
            tokens.append(token)
        raise Unreadable(f"lacks a closing {closing}")
