"""From a suite and a submission to a result."""
