"""Sample submissions, each named for what it does. Installed as `grader_samples`."""
