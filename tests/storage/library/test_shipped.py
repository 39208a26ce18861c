"""The content that comes with the tracker."""

import tomllib
from collections import Counter

import pytest

from tracker.games import registry
from tracker.storage.disk import places
from tracker.storage.library.shipped import shipped_entries


@pytest.mark.parametrize("game", registry.game_ids())
def test_every_entry_in_a_folder_is_shipped_and_none_hides_another(game):
    seen = Counter()
    for path in (places.shipped_content() / game).glob("*/*.toml"):
        for kind, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
            assert kind == path.parent.name
            assert set(entries) <= set(shipped_entries(game, kind))
            seen.update((kind, id) for id in entries)
    assert [entry for entry, times in seen.items() if times > 1] == []
