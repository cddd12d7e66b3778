"""The built-in assignments. Installed as `grader_assignments`."""
