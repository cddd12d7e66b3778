"""What the provisional hooks return. This is light enough for a plugin to import as it loads."""

from grader._plugins.kinds import Explainer, TaskKind
