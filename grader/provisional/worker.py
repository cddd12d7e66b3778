"""What an explainer may use inside a worker, where no other library is installed."""

from grader._runtime.python.inside.calling import Run, Studies
from grader._runtime.python.inside.console import Console
from grader._runtime.python.inside.importer import FLAGS, Importer
from grader._runtime.python.inside.statements import DEFINITIONS
