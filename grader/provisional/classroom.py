"""Reading a graded class, for a command of your own. Start from `GradedClass`."""

from grader._classroom.collecting.downloads import collected
from grader._classroom.collecting.people import Directory, unique_ids
from grader._classroom.folder import RECORD, Graded
from grader._classroom.graded import GradedClass, texts_of
from grader._classroom.marks.marking import Marking, marking_of, once_each
from grader._classroom.marks.rows import LONGEST_COMMENT, MarksTable, Row, tables_in, work_id
from grader._classroom.marks.rubrics import level_named, top_level
from grader._cli.instructor.classes import speak_for_class
from grader._cli.instructor.summaries import say
