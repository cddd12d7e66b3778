"""Reading a package, building its suite, and auditing it. Kits leave this out."""
