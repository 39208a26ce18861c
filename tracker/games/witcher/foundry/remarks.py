"""What has no field on a sheet."""


class Remarks:
    def __init__(self) -> None:
        self.told: list[str] = []  # in the import's report
        self.kept: list[str] = []  # in the sheet's notes

    def tell(self, text: str) -> None:
        self.told.append(text)

    def keep(self, text: str) -> None:
        self.kept.append(text)

    def tell_and_keep(self, text: str) -> None:
        self.tell(text)
        self.keep(text)
