"""Long runs of pairings and isogenies: vectors, counts, sanitizers, traces, memcheck, fusion."""

import argparse
import itertools
import sys
import tempfile
import time
import traceback
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from campaigns.job_filters import matching
from fused.builds import BUILDS, compile_cleanly
from fused.candidates import prove_candidates
from fused.comparison import compare_with_c
from fused.found_curves import FOUND
from general_targets import general_targets
from hardened import runs as hardened_runs
from known_answers import VECTORS
from limbsmith.api import check, generate
from limbsmith.emit.manifest import read_manifest
from limbsmith.spec.curves import find_curve
from runtime import isogeny_runs, ordinary_curves, ordinary_runs
from runtime.curve_program import EmulatedProgram, NativeProgram, program_of
from runtime.curve_traces import compare_traces
from runtime.curve_vectors import match_vectors
from runtime.every_function import run_sanitized, run_under_memcheck
from runtime.isogeny_primes import PRIMES
from runtime.published_counts import PUBLISHED, compare_counts, counting_program
from runtime.small_curves import SHAPES
from shared_folders import subject_options

COMPILERS, LEVELS = ("gcc", "clang"), ("-O0", "-O2", "-Os")
ON_EVERY_TARGET = ("bn158", "bn254", "bn446", "bls12_381")
MANUAL = Path(__file__).parents[2] / "docs" / "pairings.md"


class Job(NamedTuple):
    kind: str
    curve: str  # a built-in id, or a key of SHAPES, FOUND or PRIMES
    target: str
    compiler: str
    flags: str = "-O2"
    profile: str = "fast"
    reduction: str = ""  # the generator's choice
    subject: str = "pairing"  # or "isogeny", or "ordinary"

    def __str__(self):
        return " ".join(filter(None, (self.subject, *self[:-1])))


def vectors(job, folder, work):
    program = program_of(folder, work, job.compiler, job.flags.split())
    assert program.call("selftest").returned, "the self-test fails"
    where = "natively" if isinstance(program, NativeProgram) else "emulated"
    return f"{match_vectors(program, job.curve)} cases, {where}"


def counts(job, folder, work):
    rows = "\n".join(compare_counts(counting_program(folder, work), job.curve))
    assert rows in MANUAL.read_text(), f"docs/pairings.md should say:\n{rows}"
    return "as docs/pairings.md says"


def sanitizers(job, folder, work):
    return f"{run_sanitized(folder, work, job.compiler, *job.flags.split())} functions"


def memcheck(job, folder, work):
    return f"{run_under_memcheck(folder, work, job.compiler, *job.flags.split())} functions"


def traces(job, folder, work):
    program = EmulatedProgram(folder, work, job.compiler, job.flags.split(), trace_memory=True)
    return f"{compare_traces(program)} functions"


def check_all(job, folder, work):
    report = check(folder)
    assert report.ok, "\n".join(map(str, report.failures))
    return f"{sum(x.cases for x in report.operations):,} calls"


def fused_kernels(job, folder, work):
    """`gen` has proved them. The self-test shows that the C around them calls them rightly."""
    fused = read_manifest(folder).fused
    assert fused, "nothing is fused"
    calls = compare_with_c(folder, work, cases=50)
    assert program_of(folder, work, job.compiler, ["-O0"]).call("selftest").returned
    return f"{len(fused)} kernels, {calls:,} calls"


def fused_candidates(job, folder, work):
    """A tight budget brings out the blocks of long primes, which share their products."""
    manifest = read_manifest(folder)
    target = replace(manifest.target, size_budget=256) if job.flags else manifest.target
    return "{} kernels and {} blocks".format(*prove_candidates(manifest.structure, target))


def fused_builds(job, folder, work):
    for build in BUILDS:
        compile_cleanly(folder, work, build)
    return f"{len(BUILDS)} builds"


_OF_C = (vectors, counts, sanitizers, memcheck, traces, check_all)
KINDS = {x.__name__: x for x in (*_OF_C, fused_kernels, fused_candidates, fused_builds)}
KINDS_OF = {"pairing": KINDS, "isogeny": KINDS | isogeny_runs.KINDS}
KINDS_OF["ordinary"] = KINDS | ordinary_runs.KINDS
KINDS_OF["hardened"] = hardened_runs.KINDS


def fused_jobs(ids):
    targets = itertools.cycle(x.id for x in general_targets() if x.isa != "c")
    turns = itertools.cycle(COMPILERS)
    yield Job("fused_builds", "found_bn_46_D", "x86-64", "", "")
    yield Job("fused_candidates", "found_bn_64_D", "x86-64", "", "")
    yield Job("fused_candidates", "found_bn_31_D", "cortex-m0plus", "", "")
    yield Job("fused_candidates", "found_bn_63_M", "cortex-m4", "", "tight")
    yield Job("fused_candidates", "found_bls12_34_M", "armv5", "", "")
    yield Job("fused_candidates", "found_bn_61_M", "x86-64-base", "", "tight")
    for curve, target in zip((*FOUND, *ids), targets, strict=False):
        # On Thumb-1, the blocks of a prime this long do not fit the budget.
        too_long = target == "cortex-m0plus" and curve in ids and find_curve(curve).p >> 600
        yield Job("fused_kernels", curve, "x86-64" if too_long else target, next(turns), "")


def all_jobs():
    """The two compilers take turns where a job is not run with both."""
    turns, targets = itertools.cycle(COMPILERS), [x.id for x in general_targets()]
    ids = sorted(x.stem for x in VECTORS.glob("*.json") if "g2_mul" in x.read_text())
    yield from (Job("vectors", x, "x86-64", next(turns)) for x in ids)
    for target in targets:
        next(turns)
        others = ON_EVERY_TARGET if target != "x86-64" else ()
        yield from (Job("vectors", x, target, next(turns)) for x in others)
    yield Job("vectors", "bn254", "cortex-m0plus", "gcc", "-Os", "small")
    yield Job("vectors", "bls12_381", "c64", "clang", "-Os", "small")
    # With exact sums, with corrected ones, and with no headroom.
    for curve in ("bls12_377", "bn462", "alt_bn128", "bn_p256"):
        yield Job("vectors", curve, "x86-64-base", next(turns), "-O0 -DX_CHECK_BOUNDS")
    yield from (Job("counts", x, "armv7-a", "", "") for x in PUBLISHED)

    for compiler in COMPILERS:
        yield Job("sanitizers", "bn254", "c64", compiler, "-O1")
        yield Job("sanitizers", "bls12_377", "x86-64", compiler, "-O1 -DX_AFFINE_FROM=1")
        yield Job("sanitizers", "full_limb", "c32", compiler, "-O0", "small")
        yield Job("memcheck", "bn254", "x86-64", compiler)
        yield Job("memcheck", "bls12_381", "x86-64-base", compiler, "-O3")
        yield Job("memcheck", "full_limb", "x86-64", compiler, "-Os", "small")
    for target, compiler in itertools.product(("cortex-m0plus", "cortex-m4"), COMPILERS):
        for level in LEVELS:
            yield Job("traces", "exact_sums", target, compiler, f"{level} -DX_COMPRESSED_SQUARES=1")
        yield Job("traces", "imaginary_xi", target, compiler, "-O3")
        yield Job("traces", "full_limb", target, compiler, "-Os", "small")
    yield Job("traces", "bn254", "cortex-m0plus", "clang")
    yield Job("traces", "bn254", "cortex-m4", "gcc")
    # Clean builds for the host at each level. Those for ARM are among the traces.
    for compiler, level in itertools.product(COMPILERS, ("-O0", "-Os")):
        yield Job("vectors", "bn158", "x86-64-base", compiler, level)
    for (name, shape), target in zip(SHAPES.items(), itertools.cycle(targets)):
        yield Job("check_all", name, target, "", "", dict(shape.options).get("profile", "fast"))
    yield from fused_jobs(ids)
    yield from (Job(*x, subject="isogeny") for x in isogeny_runs.isogeny_jobs())
    yield from (Job(*x, subject="ordinary") for x in ordinary_runs.ordinary_jobs())
    yield from (Job(*x, subject="hardened") for x in hardened_runs.hardened_jobs())


def run(job):
    """Return the job, a remark, and what went wrong."""
    start = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="limbsmith-") as scratch:
        work = Path(scratch)
        unnamed = SHAPES.get(job.curve) or FOUND.get(job.curve)
        subject = (PRIMES | ordinary_curves.CURVES).get(job.curve, job.curve)
        options = subject_options(unnamed.entry() if unnamed else subject, work)
        if job.curve in SHAPES:
            options |= dict(SHAPES[job.curve].options)
        options |= {"name": "x", "target": job.target, "profile": job.profile}
        # Fused kernels bypass the calls that are counted and the bounds that are checked.
        in_c = job.kind in ("counts", "fused_candidates") or "CHECK_BOUNDS" in job.flags
        options |= {"fuse": not in_c, "prove": job.kind == "fused_kernels"}
        options["hardened"] = job.subject == "hardened"
        if job.reduction:
            options["reduction"] = job.reduction
        elif job.kind == "fused_kernels":  # plain form may win on a short prime, and is not fused
            options["reduction"] = "montgomery"
        try:
            folder = generate(output=work / "x", **options).folder
            remark = KINDS_OF[job.subject][job.kind](job, folder, work)
        except Exception:  # whatever it is, the other jobs still run
            return job, "", traceback.format_exc(limit=-3)
    return job, f"{remark}, {time.monotonic() - start:.0f} s", None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "filters",
        nargs="*",
        help="run the jobs whose subject (pairing, isogeny, ordinary, hardened), kind "
        f"({', '.join(KINDS_OF['isogeny'] | ordinary_runs.KINDS | hardened_runs.KINDS)}), "
        "curve, target, compiler, flags, "
        "profile and reduction hold every filter; a comma means 'or'",
    )
    parser.add_argument("--jobs", type=int, default=2, help="worker processes (2)")
    options = parser.parse_args()
    jobs = matching(parser, options.filters, all_jobs())

    failed = []
    # Unlike a Pool, an executor notices a worker that native code has brought down.
    pool = ProcessPoolExecutor(options.jobs)
    try:
        for done, future in enumerate(as_completed([pool.submit(run, x) for x in jobs]), 1):
            job, remark, problem = future.result()
            verdict = f"FAILED\n{problem}" if problem else f"ok, {remark}"
            print(f"[{done}/{len(jobs)}] {job}: {verdict}", flush=True)
            failed += [job] * bool(problem)
    finally:
        pool.shutdown(cancel_futures=True)
    print(f"{len(jobs) - len(failed)} of {len(jobs)} passed.")
    for job in failed:
        print(f"FAILED: {job}")
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("Stopped.")
