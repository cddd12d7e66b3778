"""What each check is worth."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from .suite import StoredTask

DEFAULT_TOTAL = 100


def share_points(
    functions: Sequence[StoredTask], *layers: Mapping[str, float]
) -> dict[str, Fraction]:
    """Start from equal shares, or those of its format, then apply each layer of `points` in turn.

    A check's id sets that check. A function's name scales its checks, keeping their proportions.
    Fractions keep thirty checks of 0.1 at exactly 3.
    """
    points = {
        check.id: Fraction(DEFAULT_TOTAL, len(functions) * len(function.checks))
        if check.points is None
        else Fraction(check.points).limit_denominator()
        for function in functions
        for check in function.checks
    }
    for layer in layers:
        points |= {key: Fraction(str(value)) for key, value in layer.items() if key in points}
        for function in functions:
            if function.name in layer:
                weights = {check.id: points[check.id] for check in function.checks}
                if not any(weights.values()):
                    weights = dict.fromkeys(weights, Fraction(1))
                scale = Fraction(str(layer[function.name])) / sum(weights.values())
                points |= {key: weight * scale for key, weight in weights.items()}
    return points


def total_of(points: Iterable[Fraction]) -> float:
    return as_number(sum(points, Fraction()))


def as_number(points: Fraction) -> float:
    return points.numerator if points.denominator == 1 else round(float(points), 4)
