import pytest

from tests.games.witcher.foundry.actors import exported
from tests.table import Table
from tracker.importers import read_imports


@pytest.fixture
def imported(home):
    """A fight with a target, and these documents in the library."""
    with Table() as table:

        def imported(*documents):
            plan = read_imports([exported(home, list(documents))])
            assert plan.is_whole, plan.lines()
            plan.apply()
            table.session.reread_library()
            return table.play("create Target hp=99")

        yield imported


@pytest.fixture
def arrived(imported):
    """A fight with the actor, named It, and a target."""
    return lambda data: imported(data).play(f'add "{data["name"]}" name=It')
