"""Plays a round of the example in the real app, and saves the screen as docs/screenshot.svg.

.venv/bin/python scripts/screenshot.py
"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from tracker.ui.app import TrackerApp
from tracker.ui.start import start_controller

TARGET = Path(__file__).resolve().parent.parent / "docs" / "screenshot.svg"
KEYS = (
    "\n:set ghouls init=12\nn19\n17\n15\n9\n"
    "aga23v22\n9\n20\nn"
    "maxii gb\n25v13\nn"
    "agb head\n25\n4\n15\nn"
    ":attack ga Johan attack=27 defense=17 crit=9 damage=15 stun=2\nnnnn"
    "agc\n24v16\n7\n15"
)


async def take_screenshot(keys: str, size: tuple[int, int]) -> str:
    controller = start_controller(None, seed=3)
    app = TrackerApp(controller)
    async with app.run_test(size=size) as pilot:
        for key in keys:
            app.handle_press("enter" if key == "\n" else key)
        # The odds are worked out in the background.
        await pilot.pause(1.5)
        svg = app.export_screenshot(title="tracker")
    controller.set_session(None)
    # The reader's own fonts will do; the picture should fetch nothing.
    return re.sub(r"@font-face \{.*?\}\s*", "", svg, flags=re.DOTALL)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TRACKER_HOME"] = home
        TARGET.write_text(asyncio.run(take_screenshot(KEYS, (120, 36))), encoding="utf-8")
