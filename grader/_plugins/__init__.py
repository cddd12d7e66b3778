"""The hooks, what crosses them, and the plugins that are installed."""
