import pytest

from tests.table import Table


@pytest.fixture
def argosa():
    with Table("argosa", "argosa") as table:
        yield table


@pytest.fixture(params=["witcher", "argosa"])
def either(request):
    """Ana and Bo with 30 HP each. Bo is a foe, and Ana acts first."""
    with Table(request.param) as table:
        table.play("create Ana hp=30 init=18\ncreate Bo side=foe hp=30 init=5")
        table.start = "start init=1" if request.param == "argosa" else "start"
        table.next = "next init=1" if request.param == "argosa" else "next"
        yield table


@pytest.fixture
def with_library(write):
    """Opens a fight whose library holds this text."""
    tables = []

    def with_library(text, game="witcher"):
        write(f"library/{game}/house.toml", text)
        tables.append(Table(game))
        assert tables[-1].session.library.definitions or tables[-1].session.library.sheets
        assert tables[-1].session.library.problems == []
        return tables[-1]

    yield with_library
    for table in tables:
        table.session.close()
