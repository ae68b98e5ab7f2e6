"""What running a subject can show."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from limbsmith.diff.subject import Aliasing, Case, Function

Kind = Literal[
    "result",
    "range",
    "aliasing",
    "crash",
    "hang",
    "register",
    "memory",
    "stack",
    "branch",
    "address",
]
LEAKS: tuple[Kind, ...] = ("branch", "address")  # warnings, unless constant time is demanded


@dataclass(frozen=True)
class Place:
    """An instruction of the subject."""

    function: str
    offset: int
    instruction: str
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        source = f" ({self.file}:{self.line})" if self.file else ""
        return f"`{self.instruction}` at {self.function}+{self.offset:#x}{source}"


@dataclass(frozen=True)
class Finding:
    kind: Kind
    message: str  # without the place, as in "it does not restore r11"
    case: Case
    aliasing: Aliasing = ""
    place: Place | None = None
    actual: bytes | None = None  # the stored result, where that is what is wrong
    other_case: Case | None = None  # of a leak: the input for which the trace differs


@dataclass(frozen=True)
class Unseen:
    """A carry or a condition that only ever had one value."""

    place: Place
    what: Literal["carry", "condition"]
    always: bool | None  # None: the instruction never ran


@dataclass(frozen=True)
class Coverage:
    sites: int  # instructions that take a carry or test a condition
    unseen: tuple[Unseen, ...]


class Outcome(NamedTuple):
    results: bytes  # joined end to end: one for each case before the fault
    fault: Finding | None = None  # of kind crash, hang, register or memory


class Runner(Protocol):
    """Calls a function for a whole batch, in C. It works again after a crash."""

    @property
    def native(self) -> bool: ...

    def run(self, function: Function, batch: bytes, aliasing: Aliasing = "") -> Outcome:
        """Where a and b are one object, each case must hold the same bytes for both."""
