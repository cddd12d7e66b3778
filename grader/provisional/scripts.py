"""What another language needs of functions and classes: their steps, and their feedback."""

from grader._kinds.classes.feedback import ScriptFeedback
from grader._kinds.classes.judge import failing_step
from grader._kinds.functions.feedback import FunctionFeedback
from grader._model.script import MAIN, NEW, action_of, starts_itself
from grader._model.values.display import Notation, show_briefly
