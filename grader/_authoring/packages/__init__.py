"""A contest package as an assignment: reading it, building its suite, and auditing it."""
