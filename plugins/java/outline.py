"""What a Java file declares, read in one pass. It need not compile."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..languages.tools import SYNTAX

_TYPE = re.compile(r"(?<![\w.$])(?:class|interface|enum|record) ([\w$]+)")
_METHOD = re.compile(r"([^(=]*?)(?<![\w$])([\w$]++) ?\((.*)\)")
_PARAMETER = re.compile(r"(?:final )?(.*?) ?(?<![\w$])([\w$]++)((?: ?\[ ?\])*)")
_MODIFIERS = re.compile(
    r"\b(?:public|protected|private|static|final|abstract|default|synchronized) "
)
_STUB = re.compile(
    r'(?:throw new \w+ \( (?:".*" )?\) ;|return (?:null|false|true|""|(?:- )?\d\S*) ;)?'
)
_LONGEST_HEADER, _MOST_NESTING = 600, 8


class Member(NamedTuple):
    """A type, a method or a constructor. A field or an initialiser has no name."""

    header: str
    name: str = ""
    doc: str = ""
    line: int = 0
    body: tuple[tuple[str, int], ...] = ()  # Its tokens, each with its line. A type's are apart.
    members: tuple["Member", ...] | None = None  # Of a type.

    @property
    def is_method(self) -> bool:
        return bool(self.name) and self.members is None

    @property
    def is_stub(self) -> bool:
        return _STUB.fullmatch(" ".join(word for word, _ in self.body[:20])) is not None

    @property
    def words(self) -> list[tuple[str, int]]:
        """List all its tokens but its own name."""
        header = re.findall(r"[\w$]+", self.header)
        return [*((word, self.line) for word in header if word != self.name), *self.body]

    def has(self, modifier: str) -> bool:
        return modifier in self.header.partition("(")[0].split()

    @property
    def returns(self) -> str:
        """A constructor returns nothing, not even void."""
        found = _METHOD.match(self.header)
        start = _MODIFIERS.sub("", found[1]).strip() if found else ""
        return start[_end_of_brackets(start) :].strip() if start.startswith("<") else start

    @property
    def parameter_types(self) -> list[str]:
        return [
            each[1].replace("...", "[]") + each[3].replace(" ", "") for each in self._parameters
        ]

    @property
    def parameter_names(self) -> list[str]:
        return [each[2] for each in self._parameters]

    @property
    def fields(self) -> dict[str, str]:
        """Give the type of each that it declares, by its name."""
        if self.name or not (declarations := split(_MODIFIERS.sub("", self.header))):
            return {}
        type, _, first = declarations[0].rpartition(" ")
        return dict.fromkeys((first, *declarations[1:]), type)

    @property
    def type_variables(self) -> list[str]:
        start = _MODIFIERS.sub("", self.header)
        start = start if self.is_method else start.partition(f" {self.name}")[2].lstrip()
        if not start.startswith("<"):
            return []
        return [each.partition(" ")[0] for each in split(start[1 : _end_of_brackets(start) - 1])]

    @property
    def _parameters(self) -> list[re.Match[str]]:
        found = _METHOD.match(self.header)
        return [*filter(None, map(_PARAMETER.fullmatch, split(found[3] if found else "")))]


class Outline(NamedTuple):
    package: str
    imports: tuple[str, ...]
    types: tuple[Member, ...]

    def all_types(self) -> Iterator[tuple[str, Member]]:
        """Yield each with its name for a class loader, outermost first."""
        waiting = [(f"{self.package}.{each.name}".lstrip("."), each) for each in self.types]
        for name, each in waiting:
            yield name, each
            inner = (member for member in each.members or () if member.members is not None)
            waiting += [(f"{name}${member.name}", member) for member in inner]


def obscurity(member: Member) -> int:
    """Rank overloads as the worker does: a helper often shares a public method's name."""
    return 0 if member.has("public") else 2 if member.has("private") else 1


def declared(header: str) -> Member:
    """Read a signature.

    >>> method = declared("public static <T> List<T> take(final Map<T, int[]> all, int counts[])")
    >>> method.name, method.returns, method.parameter_types, method.type_variables
    ('take', 'List<T>', ['Map<T, int[]>', 'int[]'], ['T'])
    """
    if found := _TYPE.search(header.partition("(")[0]):
        return Member(header, found[1], members=())
    found = _METHOD.match(header)
    return Member(header, found[2] if found else "")


def split(text: str) -> list[str]:
    """Cut a list of types at its own commas."""
    cuts = [n for n, depth in enumerate(_depths(text)) if text[n] == "," and not depth]
    parts = (text[start + 1 : end].strip() for start, end in pairwise([-1, *cuts, len(text)]))
    return [*filter(None, parts)]


def _depths(text: str) -> Iterator[int]:
    return accumulate((letter == "<") - (letter == ">") for letter in text)


def _end_of_brackets(text: str) -> int:
    return next((n + 1 for n, depth in enumerate(_depths(text)) if not depth), len(text))


class _Token(NamedTuple):
    word: str
    line: int
    space: str  # What stands for any gap before it.
    doc: str  # The comment for Javadoc that it follows.


@lru_cache(maxsize=64)
def outline_of(text: str) -> Outline:
    top = tuple(_members([*_tokens(text)], 0))
    statements = [each.header.partition(" ")[::2] for each in top]
    package = next((rest for word, rest in statements if word == "package"), "")
    imports = tuple(rest for word, rest in statements if word == "import")
    types = tuple(each for each in top if each.members is not None)
    return Outline(package.replace(" ", ""), imports, types)


def _tokens(text: str) -> Iterator[_Token]:
    line, start, end, doc = 1, 0, 0, ""
    for token in SYNTAX.tokens(text):
        if token.lastgroup == "comment":
            doc = token[0] if token[0].startswith("/**") else doc
            continue
        line += text.count("\n", start, token.start())
        yield _Token(token[0], line, " " if token.start() > end else "", doc)
        start, end, doc = token.start(), token.end(), ""


def _members(tokens: list[_Token], depth: int) -> Iterator[Member]:
    index = 0
    while index < len(tokens):
        first, head = tokens[index], list[_Token]()
        while index < len(tokens) and tokens[index].word not in ("{", ";", "="):
            if tokens[index].word == "@":
                index = _after_annotation(tokens, index)
            else:
                head.append(tokens[index])
                index += 1
        ending = tokens[index].word if index < len(tokens) else ";"
        end = index if ending == ";" else _closing(tokens, index, ";" if ending == "=" else "}")
        inside, index = tokens[index + 1 : end], end + 1
        header = "".join(token.space + token.word for token in head).strip()[:_LONGEST_HEADER]
        member = Member(header) if ending == "=" else declared(header)
        member = member._replace(doc=first.doc, line=(head or [first])[0].line)
        if member.members is None or depth >= _MOST_NESTING:
            yield member._replace(body=tuple((token.word, token.line) for token in inside))
        else:
            yield member._replace(members=tuple(_members(inside, depth + 1)))


def _after_annotation(tokens: list[_Token], index: int) -> int:
    index += 2
    while index < len(tokens) and tokens[index].word == ".":
        index += 2
    has_values = index < len(tokens) and tokens[index].word == "("
    return _closing(tokens, index, ")") + 1 if has_values else index


def _closing(tokens: list[_Token], start: int, wanted: str) -> int:
    depth = 0
    for index in range(start, len(tokens)):
        word = tokens[index].word
        depth += (word in ("{", "(")) - (word in ("}", ")"))
        if word == wanted and depth <= 0:
            return index
    return len(tokens)
