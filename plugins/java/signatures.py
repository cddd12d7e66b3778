"""Comparing what a student has declared with what is wanted, and saying how they differ."""

from difflib import get_close_matches

from grader.provisional.kinds import StoredClass, StoredPython
from grader.provisional.scripts import NEW
from grader.translation import tr

from . import NAME
from .names import plain, spellings
from .outline import Member, declared
from .sources import Sources


def names_of(function: StoredPython, method: str) -> tuple[str, ...]:
    return (function.name,) if method == NEW else spellings(function, method)


def wanted(function: StoredPython, method: str) -> list[Member]:
    names = {plain(name) for name in names_of(function, method)}
    members = map(declared, function.signatures.get(NAME, ()))
    return [each for each in members if each.is_method and plain(each.name) in names]


def own(sources: Sources, function: StoredPython, method: str) -> list[Member]:
    return sources.methods(names_of(function, method), sources.homes.get(function.name))


def asked_for(message: str, function: StoredPython, method: str) -> str:
    if not (headers := [each.header for each in wanted(function, method)]):
        return message
    return tr("{message}; the task asks for {wanted}", message=message, wanted=", ".join(headers))


def why_lacking(sources: Sources, function: StoredPython, method: str, owner: str = "") -> str:
    """`owner` is the class of the object on which a step was taken."""
    name, home = names_of(function, method)[0], sources.homes.get(function.name)
    is_own = not owner or (home and home.type.name == owner)
    found = own(sources, function, method) if is_own else []
    if found := [each for each in found if home and each in home.methods]:
        message = tr("yours is {signature}", signature=found[0].header)
    elif owner:
        message = tr("{owner} has no {name}", owner=owner, name=name)
    else:
        message = tr("there is no method {name}", name=name)
    message = asked_for(message, function, method)
    members = [each for type in sources.types() for each in type.members or () if each.is_method]
    return message if found else _with_nearest(message, function, name, members)


def why_missing(sources: Sources, function: StoredPython) -> str:
    if not isinstance(function, StoredClass):
        return why_lacking(sources, function, function.name)
    message = tr("there is no class {name}", name=function.name)
    return _with_nearest(message, function, function.name, [*sources.types()])


def _with_nearest(message: str, function: StoredPython, name: str, members: list[Member]) -> str:
    taken = {plain(declared(header).name) for header in function.signatures.get(NAME, ())}
    spare = {plain(each.name): each.name for each in members if plain(each.name) not in taken}
    if not (nearest := get_close_matches(plain(name), spare, n=1, cutoff=0.75)):
        return message
    return tr(
        "{absent}; did you mean to call {other} that?", absent=message, other=spare[nearest[0]]
    )
