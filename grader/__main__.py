from ._support.signals import leave_on_signals


def run() -> None:
    """The `grader` program."""
    leave_on_signals()  # Before the imports, which take long enough to be interrupted.
    from ._cli.main import main

    main(prog_name="grader")


if __name__ == "__main__":
    run()
