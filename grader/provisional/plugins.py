"""For a plugin's entry module, which every command imports."""

from grader._plugins.hooks import on_first_use
