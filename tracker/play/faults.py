"""A fault of ours goes to a file, and the GM gets one line."""

import sys
import traceback
from datetime import datetime
from pathlib import Path
from tempfile import gettempdir

from tracker import __version__
from tracker.storage.disk import places
from tracker.text import inert


def report_fault(fault: BaseException) -> str:
    """Write the details down, and return what to tell the GM."""
    heading = f"\n{datetime.now():%Y-%m-%d %H:%M:%S} tracker {__version__}, Python {sys.version.split()[0]}\n"
    details = heading + "".join(traceback.format_exception(fault))
    message = f"The tracker hit a fault of its own ({type(fault).__name__}); the fight is as it was."
    for folder in (places.saves(), Path(gettempdir())):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with (folder / "tracker-faults.log").open("a", encoding="utf-8", errors="replace") as file:
                file.write(details)
        except OSError:
            continue
        return f"{message} Details: {inert(file.name)}"
    return message
