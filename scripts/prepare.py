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


def venv_works() -> bool:
    """It does not if an old Python made it, if its making was cut short, or if its Python has been removed."""
    # tomllib came with Python 3.11.
    probe = [PYTHON, "-c", "import pip, tomllib"]
    try:
        return subprocess.call(probe, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (any Python may be used to start this script)
        print("The tracker needs Python 3.11 or later.", file=sys.stderr)
        return 1
    wants_dev = "dev" in sys.argv[1:]
    # An install breaks when the checkout moves or Python is upgraded, so both are part of the stamp.
    surroundings = bytes(ROOT) + bytes(sys.version_info[:2])
    version = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + surroundings).hexdigest()
    installed = STAMP.read_text().split() if STAMP.exists() else []
    is_installed = version in installed and ("dev" in installed or not wants_dev)
    if is_installed and (Path(sys.prefix) == VENV or venv_works()):
        return 0
    print("Setting up .venv; this takes a minute, once.", file=sys.stderr)
    if not venv_works():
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
