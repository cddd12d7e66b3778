"""Saying why a graded function cannot be called."""

from difflib import get_close_matches

from grader._model.result import Diagnosis, Frame
from grader._model.suite import StoredPython
from grader._runtime.protocol import Lookup, Refusal
from grader._support.translation import tr

from .replies import Loaded


def why_missing(
    function: StoredPython, loaded: Loaded, location: Frame | None, origin: str
) -> Lookup:
    """`origin` says what would have defined it, if anything."""
    name, wanted = function.name, f"{function.name}({', '.join(function.parameters)})"
    is_class = function.arity is None
    found = loaded.functions[name]

    def missing(message: str, diagnosis: Diagnosis | None = None) -> Lookup:
        return Lookup(location, Refusal("missing", message, location, diagnosis))

    if found.parameters is not None:
        return missing(
            tr(
                "yours is {name}({names}), but it is called as {wanted}",
                name=name,
                names=", ".join(found.parameters),
                wanted=wanted,
            )
        )
    if found.shadowed and is_class:
        return missing(
            tr("{name} is not a class: a top-level line gives that name another value", name=name)
        )
    if found.shadowed:
        return missing(
            tr(
                "{name} is not a function: a top-level line gives that name another value",
                name=name,
            )
        )
    if found.in_class:
        hint = tr(
            "Move {name} out of the class to the top level of the file, without `self`.", name=name
        )
        diagnosis = Diagnosis("wrapped_in_a_class", hint)
        return missing(
            tr("{name} is inside the class {in_class}", name=name, in_class=found.in_class),
            diagnosis,
        )
    if origin:
        return missing(origin)._replace(
            flags=(tr("{name} is missing because {origin}", name=name, origin=origin),)
        )
    spare = {other.lower(): other for other in found.others if other not in loaded.functions}
    nearest = get_close_matches(name.lower(), spare, n=1, cutoff=0.7)
    absent = (
        tr("there is no top-level class {name}", name=name)
        if is_class
        else tr("there is no top-level function {wanted}", wanted=wanted)
    )
    if nearest:
        absent = tr(
            "{absent}; did you mean to call {other} that?", absent=absent, other=spare[nearest[0]]
        )
    return missing(absent)
