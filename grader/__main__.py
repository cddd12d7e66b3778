import atexit
import gc

from ._support.signals import leave_on_signals


def run() -> None:
    """The `grader` program."""
    leave_on_signals()  # Before the imports, which take long enough to be interrupted.
    gc.set_threshold(50_000)  # Imports make many objects, and no garbage.
    atexit.register(gc.freeze)  # Nor is there any use in collecting it at the end.
    from ._cli.main import main

    main(prog_name="grader")


if __name__ == "__main__":
    run()
