"""Testing an assignment's checks, for `grader audit`."""
