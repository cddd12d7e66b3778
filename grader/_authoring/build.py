"""Building a suite: every input of every check, answered once by the model."""

import hashlib
import inspect
import textwrap
import typing

import msgspec
from msgspec.structs import replace

from .._assignment import Assignment
from .._errors import GraderFault, InputError
from .._grading.judge import Judge
from .._staleness import digests, source_digest
from .._suite import StoredCase, StoredCheck, StoredFunction, StoredSuite
from .._values import shapes
from .._values.codec import decode
from .._values.size import size_of
from .declarations import Check, Efficiency, Function
from .declared import declared_functions, parameters_of, refuse
from .inputs import Inputs, wrapped_arguments
from .miniatures import with_miniatures
from .oracle import Oracle, Progress
from .probes import with_probes
from .reads import note_reads


def build(assignment: Assignment, seeds: tuple[int, ...], doing: Progress) -> StoredSuite:
    """`doing` follows the steps, so that a hang can be named."""
    reads_so_far, inputs = note_reads(assignment), Inputs()
    declared = declared_functions(assignment).values()
    oracles = [Oracle(assignment, function, parameters_of(function)) for function in declared]
    functions = [_function(oracle, inputs, seeds, doing) for oracle in oracles]
    judges = assignment.folder / "judges.py"
    content = msgspec.json.encode(functions) + (judges.read_bytes() if judges.is_file() else b"")
    functions = list(with_miniatures(oracles, functions, doing))
    doing("")
    functions = list(with_probes(assignment, functions))
    reads = digests(assignment, reads_so_far())
    return StoredSuite(
        digest=hashlib.sha256(content).hexdigest(),
        source=source_digest(assignment, seeds, reads),
        seeds=seeds,
        functions=tuple(functions),
        reads=reads,
        warnings=tuple(dict.fromkeys(inputs.warnings)),
    )


def _function(
    oracle: Oracle, inputs: Inputs, seeds: tuple[int, ...], doing: Progress
) -> StoredFunction:
    function = oracle.function
    checks = tuple(_check(oracle, inputs, check, seeds, doing) for check in function.checks)
    inputs.warnings += wrapped_arguments(oracle, (case for c in checks for case in c.public))
    answered = [(c.id, case) for c in checks for case in (*c.public, *c.fresh) if case.answer]
    stored = StoredFunction(
        name=function.model.__name__,
        parameters=oracle.parameters,
        starter=_starter(oracle),
        shape=_declared_shape(function)
        or shapes.from_examples([decode(c.answer) for _, c in answered]),
        judge=function.judge.__name__ if function.judge else None,
        one_answer=function.one_answer,
        any_order=function.any_order,
        tolerance=function.tolerance,
        in_place=oracle.parameters.index(function.in_place) if function.in_place else None,
        keeps_arguments=function.keeps_arguments,
        raises=function.raises.__name__ if function.raises else None,
    )
    for key, case in answered:
        doing(f"{key}: its judge")
        _verify_model(oracle, Judge(oracle.assignment, stored), key, case)
    return replace(stored, checks=checks)


def _check(
    oracle: Oracle, inputs: Inputs, check: Check, seeds: tuple[int, ...], doing: Progress
) -> StoredCheck:
    key = f"{oracle.function.model.__name__}.{check.name}"
    efficiency = isinstance(check, Efficiency)
    seen: set[str] = set()
    rounds: list[tuple[StoredCase, ...]] = []
    for seed in seeds:
        doing(f"{key}: making its inputs")
        cases = []
        for case in inputs.of(oracle, check, seed, fixed=not rounds):
            if case.args not in seen:
                seen.add(case.args)
                doing(f"{key}: the model, on the arguments {case.args[:200]},")
                cases.append(oracle.answered(key, case))
        if not rounds and not cases:
            refuse(
                oracle.assignment,
                key,
                "it has no input; give it examples, sweep, draws or generate",
            )
        if not efficiency:
            cases.sort(key=lambda case: size_of(case.args))
        if not efficiency and not rounds:  # Second calls, which show state kept from the first.
            cases += [cases[index] for index in sorted({len(cases) // 2, len(cases) // 4, 0})[::-1]]
        rounds.append(tuple(cases))
    kind: typing.Final = "efficiency" if efficiency else "correctness"
    return StoredCheck(
        key, check.title, kind, check.seconds, check.hidden, _strategy(oracle, check), *rounds
    )


def _strategy(oracle: Oracle, check: Check) -> str:
    if check.draws is None:
        return ""
    # Hidden checks stand apart, or their inputs could be shown for a visible one.
    alike = (
        c for c in oracle.function.checks if (c.draws, c.hidden) == (check.draws, check.hidden)
    )
    return next(alike).name


def _verify_model(oracle: Oracle, judge: Judge, key: str, case: StoredCase) -> None:
    try:
        answer = judge.shaped(decode(case.answer))
        wrong = judge.broken_rule(case, answer)
    except shapes.Misshapen as error:
        refuse(
            oracle.assignment,
            key,
            f"the model's {oracle.call(case.args)} {error}; mend it or its annotation",
        )
    except GraderFault as fault:
        raise InputError(f"{fault}; mend the judge (met on {oracle.call(case.args)})") from None
    if wrong:
        problem = f"the model fails its own judge on {oracle.call(case.args)} ({wrong.message})"
        refuse(oracle.assignment, key, f"{problem}; mend one of them")


def _declared_shape(function: Function) -> shapes.Shape | None:
    try:
        hints = typing.get_type_hints(function.model)
    except (NameError, TypeError):  # Names that exist only for a type checker.
        return None
    key = function.in_place or "return"
    return shapes.from_annotation(hints[key]) if key in hints else None


def _starter(oracle: Oracle) -> str:
    model = oracle.function.model
    summary = (inspect.getdoc(model) or "").partition("\n\n")[0]
    body = f"{summary!r}\n" if '"' in summary or "\\" in summary else f'"""{summary}"""\n'
    body = body * bool(summary) + "raise NotImplementedError\n"
    return f"def {model.__name__}({', '.join(oracle.parameters)}):\n{textwrap.indent(body, '    ')}"
