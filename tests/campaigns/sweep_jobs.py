"""What `make test-all` generates and checks."""

import itertools
from dataclasses import dataclass

from awkward import SHAPES, awkward_prime
from general_targets import general_targets
from limbsmith.api import list_curves, list_targets
from limbsmith.isa.dropin import MOST_WORDS
from limbsmith.kernels.catalogue import fitting_methods

AUTO_ONLY_ABOVE = 1024  # bits
SPREAD = 6  # of the primes in order of size, each target takes one in this many
AWKWARD_PRIMES, AWKWARD_BITS = 200, 576


@dataclass(frozen=True)
class Job:
    label: str  # a built-in id, unless `prime` is given
    target: str
    reduction: str
    profile: str = "fast"
    prime: int | None = None
    simd: str | None = None

    def __str__(self):
        return f"{self.label} {self.target} {self.simd or self.reduction} {self.profile}"

    @property
    def arguments(self):
        """Those of `generate`, but for the output."""
        field = {"prime": self.prime} if self.prime else {"id": self.label, "field_only": True}
        return field | {x: getattr(self, x) for x in ("target", "reduction", "profile", "simd")}

    @property
    def command(self):
        field = f"--prime {self.prime:#x}" if self.prime else f"{self.label} --field-only"
        options = f"--target {self.target} --reduction {self.reduction} --profile {self.profile}"
        options += f" --simd {self.simd}" * bool(self.simd)
        return f"limbsmith gen {field} --name x {options} -o DIR"


def methods_for(p):
    if p.bit_length() > AUTO_ONLY_ABOVE:
        return ["auto"]
    return [method.name for method in fitting_methods(p, "auto")]


def built_in_jobs():
    """Small primes first. The jobs of one prime are together, since they share their cases."""
    # A curve and its bare field give the same field code.
    primes = (curve for curve in list_curves() if not curve.m)
    curves = sorted(primes, key=lambda curve: (curve.p, curve.family != "prime"))
    firsts = [next(same) for _, same in itertools.groupby(curves, key=lambda curve: curve.p)]
    targets, small_turns = general_targets(), {}
    for i, curve in enumerate(firsts):
        methods = methods_for(curve.p)
        for j, target in enumerate(targets):
            reductions = methods
            if target.isa == "c":
                reductions = ["auto", *methods * ((i + 3 * j) % SPREAD == 1)]
            yield from (Job(curve.id, target.id, x) for x in dict.fromkeys(reductions))
            if (i + j) % SPREAD == 0:
                turns = small_turns.setdefault((target.id, len(methods)), itertools.count(j))
                yield Job(curve.id, target.id, methods[next(turns) % len(methods)], "small")


def gf_jobs():
    """Each target takes its turn at the binary and ternary fields, in every form that it has."""
    curves = sorted((x for x in list_curves() if x.m), key=lambda curve: curve.m * curve.p)
    for (i, curve), (j, target) in itertools.product(
        enumerate(curves), enumerate(general_targets())
    ):
        if (i + j) % SPREAD in (0, SPREAD // 2):
            profile = "small" if (i + j) % (2 * SPREAD) == 0 else "fast"
            for simd in ("none", "horizontal", "vertical") if target.vectors else ("none",):
                yield Job(curve.id, target.id, "auto", profile, simd=simd)


def awkward_jobs():
    """Shapes, targets and each shape's methods take turns, in periods with no common factor."""
    targets = [target.id for target in general_targets() if target.isa != "c"]
    seen = set()
    primes = ((seed, awkward_prime(seed, AWKWARD_BITS)) for seed in itertools.count())
    new = ((seed, p) for seed, p in primes if p not in seen)
    for seed, p in itertools.islice(new, AWKWARD_PRIMES):
        seen.add(p)
        methods = methods_for(p)
        reduction = methods[seed // len(SHAPES) % len(methods)]
        yield Job(f"awkward{seed:03}", targets[seed % len(targets)], reduction, prime=p)


def unit_jobs(others):
    """The drop-in unit has one reduction. It takes each built-in prime of the other jobs that fits
    it, and some of the awkward ones. The profiles take turns."""
    primes = {x.id: x.p for x in list_curves() if not x.m}
    subjects = dict.fromkeys((x.label, x.prime) for x in others if x.prime or x.label in primes)
    fitting = (
        (label, p)
        for i, (label, p) in enumerate(subjects)
        if (not p or i % SPREAD == 0) and (p or primes[label]).bit_length() <= 32 * MOST_WORDS
    )
    targets = [x.id for x in list_targets() if x.has_unit]
    for (label, p), profile in zip(fitting, itertools.cycle(("fast", "small"))):
        yield from (Job(label, target, "auto", profile, p) for target in targets)


def all_jobs():
    jobs = [*built_in_jobs(), *gf_jobs(), *awkward_jobs()]
    return [*jobs, *unit_jobs(jobs)]
