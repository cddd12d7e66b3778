"""The built-in plugins that are not assignments. Installed as `grader_plugins`."""
