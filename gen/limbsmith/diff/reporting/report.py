"""What a campaign found, as plain data: `dataclasses.asdict` of a report is its JSON."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from limbsmith.diff.encoding import Encoding
from limbsmith.diff.findings import Coverage, Finding, Kind, Place
from limbsmith.diff.subject import Aliasing, Case, Function


@dataclass(frozen=True)
class Value:
    """An operand or a result. Every number is a hex string."""

    name: str
    number: str
    limbs: tuple[str, ...]  # lowest first, and all of one width
    stored: str  # the bytes, in the order of memory


@dataclass(frozen=True)
class Problem:
    """A failure or a warning."""

    symbol: str
    kind: Kind
    message: str
    operands: tuple[Value, ...] = ()
    aliasing: Aliasing = ""
    place: Place | None = None
    expected: Value | None = None
    actual: Value | None = None
    other_operands: tuple[Value, ...] = ()  # of a leak: those for which the trace differs
    hint: str | None = None  # what in the description may be the cause, and not the code
    reproducer: str | None = None  # the text of a C program
    reproducer_file: str | None = None

    @property
    def summary(self) -> str:
        shared = f"when {' and '.join(self.aliasing)} are one object, " if self.aliasing else ""
        return f"{self.symbol}: {shared.replace('r and a and', 'r, a and')}{self.message}"

    def __str__(self) -> str:
        lines = [f"instruction: {self.place}"] if self.place else []
        results = [x for x in (self.expected, self.actual) if x]
        lines += _table([*self.operands, *self.other_operands, *results], len(results) == 2)
        lines += self.hint.splitlines() if self.hint else []
        lines += [f"Reproducer: {self.reproducer_file}"] if self.reproducer_file else []
        return "\n  ".join([self.summary, *lines])


@dataclass(frozen=True)
class FunctionReport:
    symbol: str
    op: str
    cases: int = 0
    seconds: float = 0.0  # spent on making, running and judging those cases
    traced: int = 0  # cases whose every instruction was inspected
    coverage: Coverage | None = None
    failures: tuple[Problem, ...] = ()
    warnings: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()
    ok: bool = field(init=False)
    cases_per_second: int = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "ok", not self.failures)
        speed = round(self.cases / self.seconds) if self.seconds else 0
        object.__setattr__(self, "cases_per_second", speed)


@dataclass(frozen=True)
class DiffReport:
    target: str
    compiler: str
    ran: str  # where: "natively" or "in the emulator"
    functions: tuple[FunctionReport, ...]
    seed: int = 1
    shard: tuple[int, int] = (1, 1)
    seconds: float = 0.0
    interrupted: bool = False  # by Ctrl-C, so that the report is of the work until then
    notes: tuple[str, ...] = ()
    command: str = ""  # repeats the campaign
    ok: bool = field(init=False)
    cases: int = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "ok", not self.failures and not self.interrupted)
        object.__setattr__(self, "cases", sum(x.cases for x in self.functions))

    @property
    def failures(self) -> tuple[Problem, ...]:
        return tuple(problem for x in self.functions for problem in x.failures)

    @property
    def warnings(self) -> tuple[Problem, ...]:
        return tuple(problem for x in self.functions for problem in x.warnings)


def value(name: str, encoding: Encoding, stored: bytes) -> Value:
    digits = 2 * encoding.word_bytes
    limbs = tuple(f"{x % 16**digits:0{digits}x}" for x in encoding.limbs(stored))
    return Value(name, hex(encoding.number(stored)), limbs, stored.hex())


def operand_values(function: Function, case: Case, mark: str = "") -> tuple[Value, ...]:
    names = (name + mark for name in function.input_names)
    return tuple(map(value, names, function.inputs, function.operands(case)))


def problem(function: Function, finding: Finding) -> Problem:
    """Return a finding as it is shown, without a hint or a reproducer."""
    result, wanted, got = function.result, None, None
    if finding.actual is not None:
        wanted = value("expected", result, result.store(function.expected(finding.case)))
        got = value("actual", result, finding.actual)
    other = operand_values(function, finding.other_case, "'") if finding.other_case else ()
    operands = operand_values(function, finding.case)
    return Problem(
        function.name,
        finding.kind,
        finding.message,
        operands,
        finding.aliasing,
        finding.place,
        wanted,
        got,
        other,
    )


def _table(values: Sequence[Value], compared: bool) -> list[str]:
    """Return each value's number and limbs. Limbs in which the last two differ are marked."""
    if not values:
        return []
    width = max(len(x.name) for x in values)
    lines = [f"{x.name:{width}} = {x.number}" for x in values]
    if not values[0].limbs:  # they are elements and byte strings, as two folders share them
        return lines
    lines.append("As limbs, lowest first:")

    def rows(shown: Value) -> list[tuple[str, ...]]:
        count = 72 // (len(shown.limbs[0]) + 1) if len(shown.limbs[0]) > 2 else 32
        return [shown.limbs[at : at + count] for at in range(0, len(shown.limbs), count)]

    for shown in values:
        for index, row in enumerate(rows(shown)):
            lines.append(f"{'' if index else shown.name:{width}}   {' '.join(row)}")
            if compared and shown is values[-1] and row != (wanted := rows(values[-2])[index]):
                marks = (
                    (" " if x == y else "^") * len(x) for x, y in zip(row, wanted, strict=True)
                )
                lines.append(f"{'':{width}}   {' '.join(marks)}".rstrip())
    return lines
