"""The loop for one function: it makes cases, runs them, and judges the results."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from limbsmith.diff.building.built import Program
from limbsmith.diff.cases.inputs import RICH, inputs_for
from limbsmith.diff.cases.reference import Reference
from limbsmith.diff.findings import Coverage, Finding, Runner
from limbsmith.diff.guide.guidance import Guide
from limbsmith.diff.judge import Judge, affordable
from limbsmith.diff.subject import Aliasing, Case, Function
from limbsmith.diff.turns import Turn
from limbsmith.errors import InternalError

_ALIASED_SHARE = 13  # aliasing goes wrong on nearly any input, so each way gets one case in 13
_ROUND_SECONDS, _STEERED_SHARE = 0.2, 0.4
_BATCH_BYTES = 1 << 23
_COUNTED_SOLVED = 1024  # in a round that no clock limits; they take as long as its other cases
_ROUNDS_AFTER_A_FAILURE = 4  # in which a fault of another kind may show
_SHORT_REST, _LONGEST_REST = 1, 8  # in rounds: of a guide that comes nearer, and one that does not
_WATCHED_WORK, _MOST_WATCHED = 1 << 16, 1024  # of each source's cases, in one round
_SAMPLES = 24


@dataclass
class Tally:
    cases: int = 0
    seconds: float = 0.0
    findings: list[Finding] = field(default_factory=list)  # the first of each kind, not shrunk
    coverage: Coverage | None = None
    witnesses: list[Case] = field(default_factory=list)  # the guide's
    samples: list[Case] = field(default_factory=list)  # of every source

    def add(self, finding: Finding) -> None:
        def key(x: Finding) -> str:
            return x.aliasing if x.kind == "aliasing" else x.kind

        if key(finding) not in map(key, self.findings):
            self.findings.append(finding)


@dataclass(frozen=True)
class Effort:
    """The hunt ends at the first limit. With `cases` alone, the clock changes nothing."""

    seconds: float = math.inf
    cases: int | None = None
    seed: int = 1
    corners: bool = True
    guided: bool = True
    first_only: bool = False  # end at a failure, without seeking those of other kinds


def hunt(
    program: Program,
    function: Function,
    reference: Reference,
    runner: Runner,
    effort: Effort,
    kept: Sequence[Case] = (),
    go_on: Callable[[Tally], bool] = lambda _: True,
) -> Tally:
    """Look for inputs on which `function` fails. `go_on` is asked many times a second."""
    return _Hunt(program, function, reference, runner, effort, go_on).run(kept)


class _Hunt:
    def __init__(
        self,
        program: Program,
        function: Function,
        reference: Reference,
        runner: Runner,
        effort: Effort,
        go_on: Callable[[Tally], bool],
    ) -> None:
        self._start = time.monotonic()
        self._program, self._function, self._reference = program, function, reference
        self._judge, self._effort, self._go_on = Judge(function, runner), effort, go_on
        self._inputs = inputs_for(function, effort.seed, program.subject.target.word_bits)
        self._tally, self._width = Tally(), function.case_bytes
        self._most = max(16, _BATCH_BYTES // self._width)
        self._slice = Turn(_ROUND_SECONDS, self._most)  # how many cases run between two looks
        self._unobserved = list[bytes]()
        self._rest = self._resting = self._witnesses = 0

    def run(self, kept: Sequence[Case]) -> Tally:
        tally, inputs = self._tally, self._inputs
        if kept:
            self._try(b"".join(kept), aliased_share=1)
            inputs.adopt(b"".join(kept))
        corners = inputs.corners() if self._effort.corners else b""

        def next_corners(count: int) -> bytes:
            nonlocal corners
            taken, corners = corners[: count * self._width], corners[count * self._width :]
            return taken

        richness = 0 if self._judge.runner.native else RICH
        sources: list[tuple[Callable[[int], bytes], Turn]] = [
            (next_corners, self._turn(0.25, self._most)),
            (inputs.solved, self._turn(0.2, self._most if self._timed else _COUNTED_SOLVED)),
            (partial(inputs.batch, richness=richness), self._turn(1, self._most)),
        ]
        watched = affordable(self._function, _WATCHED_WORK, _MOST_WATCHED)
        observing, rounds_left = self._turn(0.05, watched), _ROUNDS_AFTER_A_FAILURE
        guided = self._effort.guided and self._program.emulates(self._function)
        while rounds_left and not self._over():
            self._unobserved.clear()
            for source, turn in sources:
                if not self._over():
                    with turn as count:
                        self._try(source(min(count, self._cases_left)))
            if tally.findings:
                rounds_left -= 1
            elif guided and not self._over():
                self._guide_a_round(observing)
        if "_guide" in vars(self):
            tally.coverage, tally.witnesses = self._guide.coverage(), self._guide.witnesses()
        tally.seconds = time.monotonic() - self._start
        return tally

    @property
    def _timed(self) -> bool:
        return self._effort.seconds < math.inf

    @property
    def _cases_left(self) -> int:
        limit = self._effort.cases
        return self._most if limit is None else limit - self._tally.cases

    @cached_property
    def _guide(self) -> Guide:
        return Guide(self._program, self._function, self._inputs)

    def _turn(self, share: float, most: int) -> Turn:
        round_seconds = min(_ROUND_SECONDS, self._effort.seconds / 4)
        return Turn(share * round_seconds if self._timed else None, most)

    def _over(self) -> bool:
        """However short the time, some case runs."""
        tally = self._tally
        tally.seconds = time.monotonic() - self._start
        late = tally.cases > 0 and tally.seconds >= self._effort.seconds
        final = any(self._effort.first_only or x.kind == "hang" for x in tally.findings)
        return not self._go_on(tally) or late or final or self._cases_left <= 0

    def _guide_a_round(self, observing: Turn) -> None:
        """Each time that steering shows nothing new, it rests twice as long."""
        guide = self._guide
        with observing as count:
            guide.observe(b"".join(self._spread(x, count) for x in self._unobserved))
        if self._resting:
            self._resting -= 1
            return
        if self._timed:
            left = self._effort.seconds - self._tally.seconds
            found = guide.steer(min(_STEERED_SHARE * _ROUND_SECONDS, left / 4))
        else:
            found = guide.steer(math.inf, 4 * observing.count)
        before, self._witnesses = self._witnesses, len(guide.witnesses())
        rest = min(_SHORT_REST if found else _LONGEST_REST, 2 * self._rest or 1)
        self._rest = self._resting = 0 if self._witnesses > before else rest
        if found:
            self._try(found)
            self._inputs.adopt(found)

    def _spread(self, batch: bytes, count: int) -> bytes:
        """Return at most `count` cases, from all through the batch."""
        width = self._width
        step = max(1, -(-len(batch) // width // count)) * width
        return b"".join(batch[at : at + width] for at in range(0, len(batch), step))

    def _try(self, batch: bytes, aliased_share: int = _ALIASED_SHARE) -> None:
        if not batch:
            return
        self._unobserved.append(batch)
        if len(self._tally.samples) < _SAMPLES:
            self._tally.samples += self._function.cases(self._spread(batch, 3))
        self._run(batch, "")
        share = batch[: max(1, len(batch) // self._width // aliased_share) * self._width]
        for aliasing in self._function.aliasings:
            self._run(self._inputs.equalised(share) if "ab" in aliasing else share, aliasing)

    def _run(self, batch: bytes, aliasing: Aliasing) -> None:
        """Run up to the first failure, in slices that are short enough for the time and Ctrl-C."""
        at = 0
        while at < len(batch) and not self._over():
            with self._slice as count:
                cases = batch[at : at + min(count, self._cases_left) * self._width]
                self._slice.used = len(cases) // self._width
                finding = self._first_failure(cases, aliasing)
            at += len(cases)
            if finding:
                self._tally.add(finding)
                return

    def _first_failure(self, batch: bytes, aliasing: Aliasing) -> Finding | None:
        function, width, size = self._function, self._width, self._function.result.size
        results, fault = self._judge.runner.run(function, batch, aliasing)
        done = len(results) // size
        index = self._reference.first_wrong(batch[: done * width], results) if done else None
        if index is None:
            self._tally.cases += done + bool(fault)
            return fault
        self._tally.cases += index + 1
        case, stored = batch[index * width :][:width], results[index * size :][:size]
        if finding := self._judge.verdict(case, aliasing, stored):
            return finding
        raise InternalError(
            f"The reference and Python disagree about {function.symbol} on {case.hex()}.\n"
            "  This is a bug in limbsmith. Please report it with the command."
        )
