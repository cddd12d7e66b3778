"""Saying things in the reader's language.

Write whole English sentences with named placeholders, and leave the numbers' format to them:

>>> tr("your items weigh {weight:,}", weight=1234)
'your items weigh 1,234'
>>> tr_n("{count:,} call", "{count:,} calls", 2)
'2 calls'
"""

from ._support.translation import (
    current_language,
    in_templates,
    local_date,
    local_number,
    phrase,
    speaking,
    tr,
    tr_n,
)

__all__ = [
    "current_language",
    "in_templates",
    "local_date",
    "local_number",
    "phrase",
    "speaking",
    "tr",
    "tr_n",
]
