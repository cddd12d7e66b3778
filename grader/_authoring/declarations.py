"""What an assignment's checks.py declares."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    from pathlib import Path
    from random import Random

    from hypothesis.strategies import SearchStrategy

    from grader._model.case import Case


@dataclass(frozen=True)
class Check:
    """Inputs on which a function must be right. It earns all its points, or none.

    An input is a tuple of arguments or, for a function of one parameter, the argument itself.

    `examples` are worked examples, and `sweep` is every tiny input. `draws` is a Hypothesis
    strategy, drawn `count` times for each seed, which also shrinks failures. `generate` makes
    inputs from a seeded `Random`, where a strategy would be slow; if it returns a dict, the keys
    describe the inputs to the student. `seconds` is the CPU time for all of one seed's inputs.

    `languages` changes it for functions and classes in another language than Python, as in
    `{"java": {"seconds": 1}}`. A title may be given too, and inputs, which replace all its own.
    """

    name: str
    title: str
    _: KW_ONLY
    examples: Iterable[Any] = ()
    sweep: Iterable[Any] = ()
    draws: SearchStrategy[Any] | None = None
    count: int = 100
    generate: Callable[[Random], Iterable[Any]] | None = None
    seconds: float | None = None
    hidden: bool = False
    languages: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def in_language(self, language: str) -> Check:
        """Give it with its changes for a language, and with no inputs but those."""
        bare = replace(self, examples=(), sweep=(), draws=None, generate=None, languages={})
        return replace(bare, **self.languages[language])


@dataclass(frozen=True, kw_only=True)
class Efficiency(Check):
    """A check of speed on large inputs. It runs only once every correctness check has passed.

    The rest is for a function that is too slow. It is told the `advice`. `family(size, random)`
    makes one input for each of `sizes`, on which its steps are counted and plotted beside the
    model's; `size_is` says what a size counts. `dead_end` is a small input and a judge, which gets
    each value that the student's variables hold on it, and raises `Wrong` for one that a pruned
    search never comes to.
    """

    advice: str = ""
    family: Callable[[int, Random], Any] | None = None
    sizes: Sequence[int] = (64, 128, 256, 512, 1024)
    size_is: str = ""
    dead_end: tuple[Any, Callable[[Case, Any], None]] | None = None


@dataclass(frozen=True, kw_only=True)
class Quality(Check):
    """A check whose credit rises with the value of valid answers, for heuristics.

    `value(case, answer)`, from judges.py, gives an answer's value. `bounds(case)` returns the value
    that earns nothing and the one that earns everything, either way round. The credit is the mean
    over the inputs. It runs only once every correctness check has passed.
    """

    value: Callable[[Case, Any], float]
    bounds: Callable[[Case], tuple[float, float]]


@dataclass(frozen=True, kw_only=True)
class Randomised(Check):
    """A check of chance. Each input is run `runs` times, and every answer must be valid.

    `judge(case, answers)`, from judges.py, then gets them all, and can use `expect_odds`.
    """

    judge: Callable[[Case, list[Any]], None]
    runs: int = 10_000


@dataclass(frozen=True)
class Declaration:
    """An item of `functions` in checks.py. Each kind of task extends this."""

    kind: ClassVar[str]

    model: Any
    checks: Sequence[Check]
    _: KW_ONLY
    judge: Callable[[Case, Any], None] | None = None

    @property
    def name(self) -> str:
        """A model in another language than Python is given by its name."""
        return self.model if isinstance(self.model, str) else str(self.model.__name__)


@dataclass(frozen=True, kw_only=True)
class Function(Declaration):
    """A function that students write: its model, its checks, and how answers are judged.

    An answer must have the shape of the model's return annotation or, without one, of the
    model's answers. It must then equal the model's, with floats within `tolerance`, unless:

    - `judge(case, answer)`, from judges.py, decides instead, and raises `Wrong`. It finds the
      value of `facts(*args)` in `case.facts`, so that it never has to search. With
      `one_answer`, only the model's answer is right, and the judge just words the failure.
    - `any_order`: the order of the answer's items is free, and a set will do.
    - `in_place` names a parameter, whose value after the call is the answer.
    - `raises`: where the model raises this exception, or one of these, so must the student. With
      `messages`, it must also say the same.

    `setup=(load_data, "words.txt")` is a call of the student's own that comes first, once.

    With `keeps_arguments`, changing an argument is wrong. With `reuses_nodes=True`, an answer must
    be made of the given objects, moved and not rewritten; with False, it must hold none of them.
    """

    kind = "function"

    facts: Callable[..., Any] | None = None
    one_answer: bool = False
    any_order: bool = False
    tolerance: float = 1e-9
    in_place: str | None = None
    keeps_arguments: bool = False
    raises: type[Exception] | tuple[type[Exception], ...] | None = None
    messages: bool = False
    setup: Callable[[], Any] | tuple[Any, ...] | None = None
    reuses_nodes: bool | None = None


@dataclass(frozen=True, kw_only=True)
class Class(Declaration):
    """A class that students write. An input is a script: a list of steps, each `(method, *args)`.

    The first may be `("__init__", *args)`. Every step's result must equal the model's, unless
    `judge(case, results)`, from judges.py, decides; `case.args` is `(steps,)`. Where the model
    raises one of `raises`, so must the student, and a step on which it raises anything else is
    dropped. `invariant`, also from judges.py, is called after each step with the attributes that
    its parameters name, and raises `Wrong`. `messages` and `setup` are as for a `Function`.
    """

    kind = "class"

    invariant: Callable[..., None] | None = None
    raises: type[Exception] | tuple[type[Exception], ...] | None = None
    messages: bool = False
    setup: Callable[[], Any] | tuple[Any, ...] | None = None
    tolerance: float = 1e-9


# The kind of the rest is a plugin's. They are here because authors import them from `grader`.
@dataclass(frozen=True)
class Run:
    """An input of a `Program` that has command-line `arguments`, or `files` to open by name.

    Standard `input`, and each file's content, is text or the `Path` of a file.
    """

    input: str | Path = ""
    _: KW_ONLY
    arguments: Sequence[str] = ()
    files: Mapping[str, str | Path] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Program(Declaration):
    """A whole program that students write, which reads standard input and prints its answer.

    `model` names a program in the assignment's folder, in any language. An input is text, the
    `Path` of a file, or a `Run`. A check's `seconds` is for each run. The files that `writes` names
    are part of the output.

    Output must have the model's tokens, however they are spaced, unless it must be `exact`.
    With a `tolerance`, numbers may differ by that much, absolutely or relatively.
    `judge(case, output)`, from judges.py, decides instead: `case.args` is `(input,)`,
    `case.answer` is the model's output, and `case.facts` is the value of `facts(input)`.
    """

    kind = "program"

    facts: Callable[[str], Any] | None = None
    tolerance: float = 0
    exact: bool = False
    ignore_case: bool = False
    writes: str | Sequence[str] = ()

    @property
    def name(self) -> str:
        return self.kind


def as_tuple(declared: Any) -> tuple[Any, ...]:
    """Read what may be declared as nothing, as one thing, or as a tuple or list of them."""
    if isinstance(declared, tuple | list):
        return tuple(declared)
    return (declared,) if declared else ()
