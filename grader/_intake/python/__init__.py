"""From a submission's files to the Python that is run. Nothing here runs or parses it."""
