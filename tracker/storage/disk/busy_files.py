"""Waiting for a file that another program has open.

Windows refuses to replace, move or delete such a file, and may refuse to open it. A virus scanner, a sync client or
`tracker watch` lets go within moments. Other systems refuse only when they mean it, so there is no waiting there.
"""

import sys
from collections.abc import Callable
from time import sleep
from typing import TypeVar

Result = TypeVar("Result")

# These add up to a second. A file that is held for longer is reported, so that the screen does not hang on it.
_PAUSES = (0.01, 0.02, 0.02, 0.05, 0.1, 0.1, 0.2, 0.2, 0.3) if sys.platform == "win32" else ()


def when_free(use_file: Callable[[], Result]) -> Result:
    for pause in _PAUSES:
        try:
            return use_file()
        except PermissionError:
            sleep(pause)
    return use_file()
