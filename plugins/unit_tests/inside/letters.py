"""What pytest's process and the grader say to each other. Each line is a letter, then JSON."""

FORWARD = "f"  # A line for the worker, or the worker's reply.
STOPPED = "s"  # In place of that reply: the worker has passed a limit, or has ended.
FAULT = "x"  # pytest, or our own code, has raised.
REPORT = "r"  # On collecting a file, or on one test.

# What a worker says in place of a message that it cannot send.
TOO_LARGE, GARBLED = "too_large", "garbled"
