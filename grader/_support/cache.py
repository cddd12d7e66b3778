"""The folder for what can be made again, such as built suites."""

import os
from pathlib import Path


def cache_folder() -> Path:
    if chosen := os.environ.get("ALGOGRADER_CACHE"):
        return Path(chosen).resolve()
    from platformdirs import user_cache_path

    return user_cache_path("algograder", appauthor=False)
