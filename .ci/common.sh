# The start of every job: it works in the project's folder, with .venv ready and a scratch folder of its own.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/setup dev
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PIP_DISABLE_PIP_VERSION_CHECK=1

# These tests are the ones that lean on a dependency or on the system. The rules need neither.
SHORT_TEST=(tests/storage tests/cli tests/importers tests/ui/terminal tests/ui/test_app.py)
TEST_TOOLS=(hypothesis pyte pytest pytest-asyncio pytest-xdist)

conda_create() {
    micromamba create --yes --quiet --override-channels --channel conda-forge "$@"
}
