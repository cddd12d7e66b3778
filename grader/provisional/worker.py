"""What an explainer or a service may use inside a worker, where no other library is installed."""

from grader._runtime.python.inside.calling import Caller, Run, Studies
from grader._runtime.python.inside.console import Console
from grader._runtime.python.inside.failures import describe
from grader._runtime.python.inside.importer import FLAGS, Importer
from grader._runtime.python.inside.statements import DEFINITIONS
