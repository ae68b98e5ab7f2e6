"""How a proof says that it could not go on."""


class Unproved(Exception):
    """`suspect` is the line of an earlier instruction that is likely to be the cause."""

    def __init__(self, reason: str, suspect: int = 0) -> None:
        super().__init__(reason)
        self.reason, self.suspect = reason, suspect
