"""Saying why a graded function cannot be called."""

from difflib import get_close_matches

from grader._model.result import Diagnosis, Frame
from grader._model.suite import StoredFunction
from grader._runtime.protocol import Lookup, Refusal

from .replies import Loaded


def why_missing(
    function: StoredFunction, loaded: Loaded, location: Frame | None, origin: str
) -> Lookup:
    """`origin` says what would have defined it, if anything."""
    name, wanted = function.name, f"{function.name}({', '.join(function.parameters)})"
    noun, wanted = ("class", name) if function.kind == "class" else ("function", wanted)
    found = loaded.functions[name]

    def missing(message: str, diagnosis: Diagnosis | None = None) -> Lookup:
        return Lookup(location, Refusal("missing", message, location, diagnosis))

    if found.parameters is not None:
        return missing(
            f"yours is {name}({', '.join(found.parameters)}), but it is called as {wanted}"
        )
    if found.shadowed:
        return missing(f"{name} is not a {noun}: a top-level line gives that name another value")
    if found.in_class:
        hint = f"Move {name} out of the class to the top level of the file, without `self`."
        diagnosis = Diagnosis("wrapped_in_a_class", hint)
        return missing(f"{name} is inside the class {found.in_class}", diagnosis)
    if origin:
        return missing(origin)._replace(flags=(f"{name} is missing because {origin}",))
    spare = {other.lower(): other for other in found.others if other not in loaded.functions}
    nearest = get_close_matches(name.lower(), spare, n=1, cutoff=0.7)
    advice = f"; did you mean to call {spare[nearest[0]]} that?" if nearest else ""
    return missing(f"there is no top-level {noun} {wanted}{advice}")
