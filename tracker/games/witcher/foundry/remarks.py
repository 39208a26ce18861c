"""Remarks on the parts of an actor that have no field on a sheet."""


class Remarks:
    def __init__(self) -> None:
        self.for_report: list[str] = []
        self.for_notes: list[str] = []

    def report(self, text: str) -> None:
        """Show the remark once, in the import's report."""
        self.for_report.append(text)

    def note(self, text: str) -> None:
        """Keep the remark in the sheet's notes."""
        self.for_notes.append(text)

    def report_and_note(self, text: str) -> None:
        self.report(text)
        self.note(text)
