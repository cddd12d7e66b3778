"""What a kind of task needs in order to build and audit. Kits leave this out."""

from grader._authoring.answering import Answerer, refuse, require_public
from grader._authoring.audit.lines import AuditLine, Grade, within_margin
from grader._authoring.authoring import Authoring
from grader._authoring.catalogue import (
    Entry,
    in_any_language,
    runner_of,
)
from grader._authoring.declarations import Declaration, as_tuple
from grader._authoring.kinds.classes import ClassAnswerer
from grader._authoring.kinds.scripts import looks_at
from grader._authoring.starters import as_statement, handed_in
from grader._authoring.syntax import imports_in, read_source
from grader._model.assignment import files_in
from grader._model.suite import with_more_time
