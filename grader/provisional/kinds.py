"""What a kind of task needs in order to grade: its stored form, runtime, judge and feedback."""

from grader._assignments.modules import given_of, handed_out
from grader._feedback.feedback import KEPT_STATE, Answer, Feedback
from grader._feedback.fingerprints import hashed
from grader._grading.cases import CaseRunner, Failure
from grader._grading.judge import Judge, Verdict, judge_for
from grader._intake.names import original_stem, stem, suffix_of, with_plain_suffix
from grader._intake.python.choosing import is_test, resembles
from grader._intake.sources import code_texts, goes_with, language_of, source_text
from grader._model.assignment import Assignment
from grader._model.result import frame_in
from grader._model.settings import Limits, Positive, Settings
from grader._model.submission import PythonCode, Ungradable
from grader._model.suite import (
    StoredCase,
    StoredCheck,
    StoredClass,
    StoredFunction,
    StoredPython,
    StoredTask,
    covers,
)
from grader._model.values.codec import ORACLE, THROWN, NotPlain, decode, decode_untrusted, encode
from grader._model.values.compare import Difference, difference
from grader._model.values.objects import Ref, Thrown, attributes, fields_of, is_object, parts
from grader._model.values.shapes import ANY, Shape, from_examples
from grader._plugins.languages import Place, language_named, languages
from grader._plugins.registry import installed
from grader._runtime.protocol import (
    CaseError,
    Lookup,
    Observation,
    Purpose,
    Refusal,
    Runtime,
    Session,
    room_for,
)
from grader._runtime.python.orders import OTHER_HASH_SEEDS, may_make_sets
