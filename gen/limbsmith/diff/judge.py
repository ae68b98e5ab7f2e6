"""Runs cases of one function, says what is wrong with them, and shrinks those that fail."""

import time
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from limbsmith.diff.encoding import Encoding
from limbsmith.diff.findings import Finding, Runner
from limbsmith.diff.running.batches import work_of
from limbsmith.diff.subject import Aliasing, Case, Function
from limbsmith.verify.operation import Values
from limbsmith.verify.shrink import shrink_numbers

_MESSAGES = {
    "result": "the result is wrong",
    "range": "the result stands for the right element, but is out of its range",
}
_SHRINK_WORK, _MOST_SHRINKS, _SHRINKS_OF_A_CRASH = 2_000_000, 2000, 12


def affordable(function: Function, work: int, most: int) -> int:
    """Return how many calls take about `work` word products. No clock has a say in it."""
    return max(2, min(most, work // work_of(function)))


@dataclass(frozen=True)
class Judge:
    """One case at a time, by Python's integers."""

    function: Function
    runner: Runner

    def finding(self, case: Case, aliasing: Aliasing = "") -> Finding | None:
        results, fault = self.runner.run(self.function, case, aliasing)
        return fault or self.verdict(case, aliasing, results)

    def verdict(self, case: Case, aliasing: Aliasing, stored: bytes) -> Finding | None:
        """A result that is as wrong with separate operands is not blamed on the aliasing."""
        if not (wrong := self.function.wrong(case, stored)):
            return None
        if not aliasing:
            return Finding(wrong, _MESSAGES[wrong], case, actual=stored)
        aliased = Finding("aliasing", _MESSAGES["result"], case, aliasing, actual=stored)
        return self.finding(case) or aliased

    def shrunk(self, finding: Finding, deadline: float) -> Finding:
        """Return a finding of the same kind, on operands with fewer bits set."""
        function, names = self.function, self.function.input_names
        encodings = dict(zip(names, function.inputs, strict=True))
        free = names[:1] if "ab" in finding.aliasing else names

        def fails(values: Values) -> bool:
            nonlocal finding
            if time.monotonic() > deadline:
                raise TimeoutError
            case = b"".join(_stored(encodings[x], values.get(x, values["a"])) for x in names)
            found = self.finding(case, finding.aliasing) if function.admits(case) else None
            if found and found.kind == "hang":  # each takes seconds
                raise TimeoutError
            if found is None or found.kind != finding.kind:
                return False
            finding = found
            return True

        operands = dict(zip(names, function.operands(finding.case), strict=True))
        values = {x: _packed(encodings[x], operands[x]) for x in free}
        admits = {x: partial(_admits, encodings[x]) for x in free}
        tries = affordable(function, _SHRINK_WORK, _MOST_SHRINKS)
        tries = {"hang": 0, "crash": min(tries, _SHRINKS_OF_A_CRASH)}.get(finding.kind, tries)
        with suppress(TimeoutError):
            shrink_numbers(admits, values, fails, tries)
        return finding


def _packed(encoding: Encoding, stored: bytes) -> int:
    """Return the limbs side by side, so that a loose form shrinks without being made tight."""
    in_order = replace(encoding, highest_first=False).from_limbs(encoding.limbs(stored))
    return int.from_bytes(in_order, "little")


def _stored(encoding: Encoding, packed: int) -> bytes:
    bits = 8 * encoding.word_bytes
    return encoding.from_limbs([packed >> at for at in range(0, 8 * encoding.size, bits)])


def _admits(encoding: Encoding, packed: int) -> bool:
    return encoding.admits(_stored(encoding, packed))
