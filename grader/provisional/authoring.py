"""What a kind of task needs in order to build and audit. Kits leave this out."""

from grader._authoring.answering import Answerer, refuse
from grader._authoring.audit.lines import AuditLine, Grade, with_more_time
from grader._authoring.authoring import Authoring
from grader._authoring.catalogue import Entry, in_any_language, runner_of
from grader._authoring.declarations import Declaration
