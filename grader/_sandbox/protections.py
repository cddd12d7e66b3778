"""What confinement should protect, and which of that a class cannot be graded without."""

from grader._support.errors import InputError
from grader._support.translation import phrase, tr

PROTECTIONS = {  # English, as `grader doctor` is.
    "reading": "read your files, such as solutions, suites and classmates' work",
    "writing": "write or alter files",
    "network": "use the network",
    "processes": "start processes",
    "signals": "signal other processes",
    "memory": "read the grader's memory or environment",
}
_ESSENTIAL = {
    "reading": phrase("read your files"),
    "writing": phrase("alter files"),
    "network": phrase("use the network"),
}


def gap(protections: tuple[str, ...]) -> str:
    """Say in one line what essential protection is lacking, if any is."""
    lacking = [tr(risk) for name, risk in _ESSENTIAL.items() if name not in protections]
    return (
        tr("on this machine a submission can {names}", names=", ".join(lacking)) if lacking else ""
    )


def require(protections: tuple[str, ...]) -> None:
    if problem := gap(protections):
        raise InputError(
            tr(
                "{problem} (see `grader doctor`); grade in a Linux container with Landlock, or "
                "pass --unconfined if you trust this code",
                problem=problem,
            )
        )
