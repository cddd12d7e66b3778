"""What a worker says. Each line is one of these letters, then JSON."""

READY = "r"  # Confined and waiting; later, a batch's inputs are decoded.
ANALYSIS = "b"  # Sent first, where it was asked for.
STATEMENT = "s"  # A top-level statement begins.
FAILED = "f"  # That statement raised.
LOADED = "l"
DOES_NOT_COMPILE = "u"
EFFECTS = "a"  # What the next reply's call did besides answering.
ANSWER = "="
RAISED = "!"
NOT_PLAIN = "?"
