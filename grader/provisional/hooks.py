"""For a plugin's entry module. This is light enough to import as it loads."""

from grader._plugins.hooks import on_first_use
from grader._plugins.kinds import Explainer, TaskKind
