"""Finding the class that is graded, or that has a graded function, among several."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from grader.provisional.kinds import StoredPython, is_test, original_stem, resembles
from grader.provisional.support import listing
from grader.translation import tr

from .names import plain
from .outline import Member, obscurity, outline_of

_MOST_COMPARED = 30  # Classes that all have one graded function.


class Home(NamedTuple):
    file: str
    loaded_as: str
    type: Member
    methods: tuple[Member, ...]  # The function's overloads, or all of the class's.

    @property
    def is_written(self) -> bool:
        return not all(method.is_stub for method in self.methods)

    @property
    def written_as(self) -> str:
        """Name it as code in its own package does."""
        return self.loaded_as.rpartition(".")[2].replace("$", ".")

    def uses(self, other: "Home") -> bool:
        members = (each for each in self.type.members or () if each.name != "main")
        words = (word for each in members for word, _ in each.words)
        return other.type.name != self.type.name and other.type.name in words


def homes_in(
    texts: Mapping[str, str], name: str, *, is_class: bool | None = None
) -> Iterator[Home]:
    """Without `is_class`, a class and a method of that name both count."""
    for file, text in texts.items():
        for loaded_as, each in outline_of(text).all_types():
            methods = tuple(member for member in each.members or () if member.is_method)
            if is_class is not False and plain(each.name) == plain(name):
                yield Home(file, loaded_as, each, methods)
            named = tuple(m for m in methods if plain(m.name) == plain(name) and m.returns)
            if named and not is_class:
                yield Home(file, loaded_as, each, named)


def chosen_homes(
    texts: Mapping[str, str], functions: Sequence[StoredPython], main: str, assignment: str
) -> tuple[dict[str, Home], list[str]]:
    """Give each that is found, by its name, and a sentence on any work that was passed over."""
    found = {
        f.name: [*islice(homes_in(texts, f.name, is_class=f.arity is None), _MOST_COMPARED)]
        for f in functions
    }
    work = Counter(home[:2] for homes in found.values() for home in homes if home.is_written)

    def rank(home: Home, function: StoredPython) -> tuple[object, ...]:
        file, counts = home.file, (len(each.parameter_types) for each in home.methods)
        fits = function.arity is None or function.arity in counts
        is_helper = any(other.uses(home) for other in found[function.name])
        is_named = plain(original_stem(file)) == plain(home.type.name)
        return (
            *(
                file != main,
                not home.is_written,
                is_test(file),
                not fits,
                -work[home[:2]],
                is_helper,
            ),
            *(min(map(obscurity, home.methods), default=0), not resembles(file, assignment)),
            *(not is_named, file.count("/"), len(file), file),
        )

    chosen, doubts = {}, []
    for function in (each for each in functions if found[each.name]):
        homes = found[function.name]
        first = chosen[function.name] = min(homes, key=lambda home: rank(home, function))
        rivals = {
            home.file: None
            for home in homes
            if home.is_written and texts[home.file] != texts[first.file]
            if not (is_test(home.file) or first.uses(home) or home.uses(first))
        }
        if rivals and first.file != main:
            doubts.append(
                tr("{main} was graded, and not {rivals}", main=first.file, rivals=listing(rivals))
            )
    return chosen, [*dict.fromkeys(doubts)]
