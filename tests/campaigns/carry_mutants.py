"""Measures `limbsmith diff`: makes each instruction that takes a carry see none, one at a time.

Each mutant meets 100,000 uniform inputs, and the campaign's search with its default time and seed.
Results are saved as they come, so a stopped run goes on where it was.
"""

import argparse
import hashlib
import json
import sys
import tempfile
from dataclasses import replace
from functools import cached_property
from multiprocessing import Pool
from pathlib import Path
from random import Random
from typing import NamedTuple

from campaigns.carries.follower_thumb import ThumbFollower
from campaigns.carries.follower_x86 import X86Follower
from campaigns.carries.patches import ROOM, ROOM_SOURCE, Patcher, is_mutable
from diff.real.real_subjects import REPOSITORY, real_subject
from limbsmith.api import generate
from limbsmith.diff.building.program import build_program
from limbsmith.diff.campaign import INSPECTION_SHARE
from limbsmith.diff.cases.inputs import Inputs
from limbsmith.diff.cases.reference import build_reference
from limbsmith.diff.generated.folders import subject_from_folder
from limbsmith.diff.guide.guidance import Guide
from limbsmith.diff.hunt import Effort, hunt
from limbsmith.diff.plan import Plan
from limbsmith.diff.running.runners import open_runner

SAVED = REPOSITORY / "build" / "carry_mutants"
UNIFORM_CASES, _BATCH = 100_000, 200
_SHORT_SECONDS = 0.2


class Row(NamedTuple):
    source: str  # an adapter, or a prime and a reduction of our own
    symbol: str
    target: str

    def __str__(self):
        return " ".join(self)


_X86, _REAL = ("x86-64",), ("x86-64", "cortex-m4", "cortex-m0plus")
_OURS = ("x86-64", "cortex-m4f", "cortex-m0plus")
ROWS = [
    Row(source, symbol, target)
    for source, symbol, targets in (
        ("s2n_bignum_p256", "bignum_montmul_p256", _X86),
        ("s2n_bignum_p256", "bignum_montsqr_p256", _X86),
        ("s2n_bignum_25519", "bignum_mul_p25519", _X86),
        ("blst", "blst_fp_mul", _REAL),
        ("fiat_p256", "fiat_p256_mul", _REAL),
        ("fiat_25519", "fiat_25519_carry_mul", _REAL),
        ("micro_ecc", "uECC_vli_modMult_fast", _REAL),
        ("bn254_p:montgomery", "fp_mul", _OURS),
        ("p256:montgomery", "fp_sqr", _OURS),
        ("secp256k1:sparse", "fp_mul", _OURS),
        ("p256:sparse", "fp_mul", _OURS),
    )
    for target in targets
]


def subject_of(row, scratch):
    prime, _, reduction = row.source.partition(":")
    if not reduction:
        return real_subject(row.source, row.target, row.symbol)
    options = {"target": row.target, "reduction": reduction, "field_only": True, "prove": False}
    generate(prime, name="x", output=scratch / "x", **options)
    return subject_from_folder(scratch / "x", [row.symbol])


class Trial:
    """What the mutants of one function share."""

    def __init__(self, subject, scratch, seed=1):
        self.function, self._plan = subject.functions[0], Plan(seed=seed)
        built = replace(subject, functions=(self.function,))
        if subject.target.isa == "x86-64":
            (room := scratch / "room.S").write_text(ROOM_SOURCE)
            functions = self.function, replace(self.function, symbol=ROOM)
            built = replace(subject, files=(*subject.files, room), functions=functions)
        self.program = build_program(built, scratch)
        self._reference = build_reference(self.function)
        self.patcher = Patcher(self.program)
        self._inputs = Inputs(self.function, 0, subject.target.word_bits)
        self._uniform = [self._inputs.uniform(_BATCH) for _ in range(UNIFORM_CASES // _BATCH)]

    def sites(self):
        """Return the sites that can be mutated, in a seeded order."""
        guide = Guide(self.program, self.function, self._inputs)
        guide.observe(self._inputs.batch(256))
        sites = [x for x, _ in guide.watch.sites() if is_mutable(self.program.place(x.address))]
        return Random(1).sample(sites, len(sites))

    def judge(self, site):
        """A mutant that a bound shows to be harmless gets only a short search, to check that.

        Whether uniform inputs catch it is None if the emulator has more of them to run.
        """
        mutant, bounded = self.patcher.mutant(site), self._follower.is_harmless(site.address)
        seconds = _SHORT_SECONDS if bounded else self._plan.seconds_for(1) * (1 - INSPECTION_SHARE)
        effort = Effort(seconds, seed=self._plan.stream(), first_only=True)
        with open_runner(mutant) as runner:
            tally = hunt(mutant, self.function, self._reference, runner, effort)
            assert not (bounded and tally.findings), f"a wrong bound: {mutant.place(site.address)}"
            batches = [] if bounded else self._uniform if runner.native else self._uniform[:1]
            caught = any(self._failure(runner, x) for x in batches)
        uniform = caught if caught or bounded or runner.native else None
        case = tally.findings[0].case.hex() if tally.findings else None
        return {"bounded": bounded, "uniform": uniform, "case": case, "seconds": tally.seconds}

    def caught_by_uniform(self, sites):
        """The emulator is slow, so mutants that are seldom wrong share one program until one is."""
        left, batches = list(sites), list(self._uniform)
        while left and batches:
            with open_runner(self.patcher.mutant(*left)) as runner:
                while batches and not (case := self._failure(runner, batches[0])):
                    batches.pop(0)
            if batches:
                batches[0] = batches[0][batches[0].index(case) + len(case) :]
                left = [x for x in left if not self._fails_on(x, case)]
        return [x for x in sites if x not in left]

    def _fails_on(self, site, case):
        with open_runner(self.patcher.mutant(site)) as runner:
            return bool(self._failure(runner, case))

    def _failure(self, runner, batch):
        results, fault = runner.run(self.function, batch)
        if fault:
            return fault.case
        index = self._reference.first_wrong(batch, results)
        return None if index is None else self.function.cases(batch)[index]

    @cached_property
    def _follower(self):
        kind = X86Follower if self.program.subject.target.isa == "x86-64" else ThumbFollower
        follower = kind(self.program, self.function)
        follower.follow(self._uniform[0][: self.function.case_bytes])
        return follower


def measure(job):
    row, options = job
    with tempfile.TemporaryDirectory(prefix="limbsmith-") as scratch:
        trial = Trial(subject_of(row, Path(scratch)), Path(scratch), options.seed)
        sites, program = trial.sites(), trial.program
        places = [program.place(x.address) for x in sites]
        names = [f"{x.function}+{x.offset:#x} {x.instruction}" for x in places]
        code = hashlib.sha256(repr((row, names, options.seed)).encode()).hexdigest()[:12]
        path = SAVED / f"{row.symbol}-{row.target}-{code}.json"
        saved = json.loads(path.read_text()) if path.exists() and not options.fresh else {}

        def save():
            path.with_suffix(".new").write_text(json.dumps(saved, indent=1))
            path.with_suffix(".new").replace(path)

        sample = list(zip(sites, places, names, strict=True))[: options.sample]
        for site, place, name in sample:
            known = saved.get(name)
            if known and (known["case"] or known.get("bounded") or not options.survivors):
                continue
            line = f"{Path(place.file).name}:{place.line}" if place.file else ""
            saved[name] = {**trial.judge(site), "line": line}
            if known and known["uniform"] is not None:
                saved[name]["uniform"] = known["uniform"]
            save()
        unsettled = {site: name for site, _, name in sample if saved[name]["uniform"] is None}
        caught = trial.caught_by_uniform(unsettled)
        for site, name in unsettled.items():
            saved[name]["uniform"] = site in caught
        save()
    return row, len(sites), {x: saved[x] for x in names[: options.sample]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filters", nargs="*", help="a row must match all; a comma means 'or'")
    parser.add_argument("--sample", type=int, default=60, help="most mutants of a function (60)")
    parser.add_argument("--seed", type=int, default=1, help="of the campaign")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--survivors", action="store_true", help="try the saved survivors again")
    parser.add_argument("--fresh", action="store_true", help="try every mutant again")
    options = parser.parse_args()
    filters = [x.split(",") for x in options.filters]
    rows = [x for x in ROWS if all(any(word in str(x) for word in words) for words in filters)]
    SAVED.mkdir(parents=True, exist_ok=True)
    columns = "sites", "mutants", "uniform", "`diff`", "bounded", "left", "slowest"
    print(f"| code | function | target | {' | '.join(columns)} |")
    print(f"|---|---|---|{'--:|' * len(columns)}")
    with Pool(options.jobs) as pool:
        for row, sites, results in pool.imap(measure, [(x, options) for x in rows]):
            times = [x["seconds"] for x in results.values() if x["case"]]
            uniform, bounded = (
                sum(x.get(k, 0) for x in results.values()) for k in ("uniform", "bounded")
            )
            left = len(results) - len(times) - bounded
            counts = sites, len(results), uniform, len(times), bounded, left
            cells = *(f"`{x}`" for x in row), *map(str, counts), f"{max(times, default=0):.1f} s"
            print(f"| {' | '.join(cells)} |", flush=True)
            for name, result in sorted(results.items()):
                if not result["case"] and not result.get("bounded"):
                    print(f"survived in {row}: {name}  {result['line']}", file=sys.stderr)


if __name__ == "__main__":
    main()
