"""What an import finds in Foundry's files, before any game has read it."""

from typing import NamedTuple

from tracker.importers.files import list_files
from tracker.importers.findings import Findings
from tracker.importers.formats import holds_foundry_data
from tracker.importers.foundry.documents import gather_documents
from tracker.importers.import_file import ImportFile, ReadOptions
from tracker.importers.progress import whole_bar


class Gathered(NamedTuple):
    items: list
    actors: list
    notes: list
    skipped: list

    @property
    def names(self):
        return [document["name"] for document in self.items + self.actors]


def gathered(*paths):
    options = ReadOptions("witcher", None, accepts_fights=False)
    files = [ImportFile(Findings(path), options, scene_of=None) for path in list_files(paths)]
    documents = gather_documents([file for file in files if holds_foundry_data(file)], whole_bar(None))
    return Gathered(
        [item.data for item in documents.items],
        [actor.data for actor in documents.actors],
        [note for file in files for note in file.findings.notes],
        [why for file in files for why in file.findings.skipped],
    )
