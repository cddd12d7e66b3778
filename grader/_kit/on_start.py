"""What a kit's wheel runs as Python starts. It is copied there, and so imports nothing of ours."""

import os
import sys


def offer_engine() -> None:
    """Put the kit's engine before any older kit's, unless the whole grader is installed."""
    here = os.path.dirname(__file__)  # noqa: PTH120 - importing pathlib would slow every start
    packages, engine = os.path.dirname(here), os.path.join(here, "engine")  # noqa: PTH118, PTH120
    installed = (name for name in os.listdir(packages) if name.startswith("algograder-"))  # noqa: PTH208
    if engine not in sys.path and all("+kit" in name for name in installed):
        sys.path.insert(sys.path.index(packages) if packages in sys.path else len(sys.path), engine)
