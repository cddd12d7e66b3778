"""Plain data: how it crosses a pipe, what shape it has, and how it is shown."""
