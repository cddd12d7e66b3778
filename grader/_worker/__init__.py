"""Running student code in a process of its own."""
