"""What a suite stores about a function or a class, besides its cases."""

import inspect
import textwrap
import typing
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from grader._authoring import scripts
from grader._authoring.answering import Answerer
from grader._authoring.declarations import Class, Function
from grader._authoring.programs import ProgramAnswerer
from grader._authoring.validation import refuse
from grader._model.script import NEW, action_of
from grader._model.suite import StoredCase, StoredCheck, StoredFunction
from grader._model.values import shapes
from grader._model.values.codec import decode
from grader._model.values.markers import Thrown

_USUAL_STATES = 8
_MAX_WATCHED = 4_000  # Characters of a script after each of whose steps the model is looked at.


def described(answerer: Answerer, checks: Sequence[StoredCheck]) -> StoredFunction:
    if isinstance(answerer, ProgramAnswerer):
        return answerer.described()
    declared = answerer.function
    assert isinstance(declared, Function | Class)
    cases = [case for check in checks for case in (*check.public, *check.fresh)]
    common: dict[str, Any] = {
        "name": declared.name,
        "parameters": answerer.parameters,
        "judge": declared.judge.__name__ if declared.judge else None,
        "tolerance": declared.tolerance,
        "has_oracles": any('{"q":' in case.args for case in cases),
    }
    if isinstance(declared, Class):
        public = [case for check in checks if not check.hidden for case in check.public]
        return StoredFunction(**common, **_of_class(answerer, declared, cases, public))
    return StoredFunction(**common, **_of_function(answerer, declared, cases))


def methods_in(answerer: Answerer, cases: Iterable[StoredCase]) -> tuple[str, ...]:
    if not isinstance(answerer.function, Class):
        return ()
    names = {step[0] for case in cases for step in decode(case.args)[0]}
    return tuple(sorted({action_of(name).method for name in names} - {NEW}))


def model_states(answerer: Answerer, case: StoredCase) -> list[str]:
    """List what the invariant would see of the model, after each step of a short script."""
    declared = answerer.function
    if not (isinstance(declared, Class) and declared.invariant) or len(case.args) > _MAX_WATCHED:
        return []
    return answerer.states(case.args)


def _of_function(answerer: Answerer, function: Function, cases: list[StoredCase]) -> dict[str, Any]:
    answers = (decode(case.answer, answerer.given) for case in cases if case.answer)
    header = f"def {function.name}({', '.join(answerer.parameters)}):"
    return {
        "starter": _stub(header, function.model),
        "shape": _annotated(answerer, function.model, function.in_place or "return")
        or shapes.from_examples(list(answers)),
        "one_answer": function.one_answer,
        "any_order": function.any_order,
        "in_place": answerer.parameters.index(function.in_place) if function.in_place else None,
        "keeps_arguments": function.keeps_arguments,
        "raises": function.raises.__name__ if function.raises else None,
        "reuses_nodes": function.reuses_nodes,
    }


def _of_class(
    answerer: Answerer, declared: Class, cases: list[StoredCase], public: list[StoredCase]
) -> dict[str, Any]:
    results: dict[str, list[Any]] = {}
    for case in cases:
        pairs = zip(decode(case.args)[0], decode(case.answer, answerer.given), strict=True)
        for step, result in pairs:
            action = action_of(step[0])
            is_shown = not action.kept_as and type(result) is not Thrown
            results.setdefault(action.method, []).extend([result] * is_shown)
    for method in sorted(answerer.dropped.keys() - results.keys()):
        problem = f"every step {method!r} is dropped ({answerer.dropped[method]})"
        refuse(answerer.assignment, declared.name, f"{problem}; mend the step or the model")
    members = {name: inspect.getattr_static(declared.model, name, None) for name in (NEW, *results)}
    members = {name: getattr(member, "fget", member) for name, member in members.items()}
    states = {state for case in public[-_USUAL_STATES:] for state in model_states(answerer, case)}
    return {
        "kind": "class",
        "starter": _class_stub(declared.model, members, answerer.properties),
        "shape": shapes.Shape("list", (shapes.ANY,)),
        "methods": {
            name: _annotated(answerer, members[name], "return") or shapes.from_examples(values)
            for name, values in results.items()
        },
        "properties": tuple(sorted(answerer.properties)),
        "step_raises": tuple(each.__name__ for each in scripts.raises_of(declared)),
        "invariant": declared.invariant.__name__ if declared.invariant else "",
        "looks_at": scripts.looks_at(declared),
        "usual_state": f"[{','.join(sorted(states, key=lambda s: (len(s), s))[-_USUAL_STATES:])}]",
    }


def _annotated(answerer: Answerer, function: object, key: str) -> shapes.Shape | None:
    # Some names exist only for a type checker.
    with suppress(NameError, TypeError, KeyError):
        return shapes.from_annotation(typing.get_type_hints(function)[key], answerer.given)
    return None


def _class_stub(model: type, members: dict[str, Any], properties: set[str]) -> str:
    stubs = []
    for name, member in members.items():
        if inspect.isfunction(member):
            header = f"def {name}({', '.join(inspect.signature(member).parameters)}):"
            stubs.append("@property\n" * (name in properties) + _stub(header, member))
    body = "\n".join(filter(None, [_docstring(model), *stubs])) or "pass\n"
    return f"class {model.__name__}:\n{textwrap.indent(body, '    ')}"


def _stub(header: str, model: Any) -> str:
    return f"{header}\n{textwrap.indent(_docstring(model), '    ')}    raise NotImplementedError\n"


def _docstring(model: Any) -> str:
    summary = inspect.cleandoc(model.__doc__ or "").partition("\n\n")[0]
    return summary and (
        f"{summary!r}\n" if '"' in summary or "\\" in summary else f'"""{summary}"""\n'
    )
