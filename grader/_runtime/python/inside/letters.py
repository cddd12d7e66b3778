"""What a worker says. Each line is one of these letters, then JSON."""

READY = "r"  # Confined and waiting; later, a batch's inputs are decoded.
PREPARED = "p"  # The assignment's own modules have run, or why not.
ANALYSIS = "b"  # Sent before any student code runs, where it was asked for.
STATEMENT = "s"  # A top-level statement begins.
FAILED = "f"  # That statement raised.
LOADED = "l"
DOES_NOT_COMPILE = "u"
EFFECTS = "a"  # What the next reply's call did besides answering.
QUESTION = "q"  # For an oracle. The grader answers with a line.
ANSWER = "="
RAISED = "!"
NOT_PLAIN = "?"

SERVICE = "service"  # From the grader, in place of a batch: the rest is for a plugin to answer.
