"""The author's side of tests: building, warning and auditing. Kits leave this out."""
