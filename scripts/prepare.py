"""Make .venv and install the project in it, unless that is done already.

`python scripts/prepare.py` installs what playing needs; with `dev`, the test tools too.
"""

import hashlib
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
STAMP = VENV / "installed"


def main() -> int:
    wants_dev = "dev" in sys.argv[1:]
    # The folder is part of the stamp: an editable install breaks when the checkout moves.
    version = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    installed = STAMP.read_text().split() if STAMP.exists() and PYTHON.exists() else []
    if version in installed and ("dev" in installed or not wants_dev):
        return 0
    print("Setting up .venv; this takes a minute, once.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True, clear=True, symlinks=sys.platform != "win32")
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
    target = ".[dev]" if wants_dev else "."
    if subprocess.call([*install, target], cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        print("The install failed; pip's reason is above.", file=sys.stderr)
        return 1
    # As pip does for what it installs: where Python may not write bytecode, every start would compile it anew.
    subprocess.call([PYTHON, "-m", "compileall", "-q", "tracker"], cwd=ROOT, stdout=sys.stderr)
    STAMP.write_text(f"{version} dev" if wants_dev else version)
    return 0


if __name__ == "__main__":
    sys.exit(main())
