"""How long work tells its caller how far it is."""

from collections.abc import Callable

# Called with what is being done, how many steps are finished, and how many there are.
Progress = Callable[[str, int, int], None]


def no_progress(_what: str, _done: int, _steps: int) -> None:
    """For a caller that does not ask."""
