"""Locating the installed packages that an assignment allows, with what they depend on."""

import re
from collections.abc import Sequence
from importlib import metadata

from grader._support.errors import InputError
from grader._support.translation import tr


def locate(allowed: Sequence[str]) -> dict[str, str]:
    """Map those modules, and their dependencies, to the folder that holds each."""
    if not allowed:
        return {}
    providers = metadata.packages_distributions()
    for name in allowed:
        if name not in providers:
            raise InputError(
                tr(
                    "allowed_packages names {name!r}, but nothing installed is imported by that "
                    "name; install it beside the grader, or correct the name",
                    name=name,
                )
            )
    pending = [distribution for name in allowed for distribution in providers[name]]
    folders: dict[str, str] = {}
    while pending:
        try:
            distribution = metadata.distribution(pending.pop())
        except metadata.PackageNotFoundError:
            continue  # Needed only on another platform.
        if distribution.name not in folders:
            folders[distribution.name] = str(distribution.locate_file(""))
            required = (line for line in distribution.requires or () if "extra ==" not in line)
            pending += [re.split(r"[^\w.-]", line)[0] for line in required]
    return {
        module: folders[owner]
        for module, owners in providers.items()
        for owner in owners
        if owner in folders and module.isidentifier() and module != "__pycache__"
    }
