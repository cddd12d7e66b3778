"""Importing landlockpy and seccompy: the one place that stands in for `ctypes.util`.

They ask it for the C library, which is loaded already. It would run `ldconfig`, and import
`threading`, whose handlers then slow every fork. Other versions than these get the real module.
"""

import ctypes
import sys
from types import SimpleNamespace
from typing import Any

_KNOWN_VERSION = "0.2.0"

_stand_in: Any = SimpleNamespace(find_library=lambda name: None)
vars(ctypes)["util"] = sys.modules["ctypes.util"] = _stand_in
try:
    import landlockpy as landlockpy
    import seccompy as seccompy
finally:
    del sys.modules["ctypes.util"]
if {landlockpy.__version__, seccompy.__version__} != {_KNOWN_VERSION}:
    import ctypes.util
