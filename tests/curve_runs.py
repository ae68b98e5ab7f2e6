"""The long runs of the pairing code: vectors, counts, sanitizers, traces, memcheck and `check`."""

import argparse
import itertools
import subprocess
import sys
import tempfile
import time
import traceback
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path
from typing import NamedTuple

from limbsmith.api import check, generate, list_targets
from limbsmith.errors import LimbsmithError
from runtime.curve_program import EmulatedProgram, NativeProgram, program_of
from runtime.curve_traces import compare_traces
from runtime.curve_vectors import match_vectors
from runtime.every_function import run_sanitized, run_under_memcheck
from runtime.group_library import VECTORS
from runtime.published_counts import PUBLISHED, compare_counts, counting_program
from runtime.small_curves import SHAPES, spec_file

COMPILERS, LEVELS = ("gcc", "clang"), ("-O0", "-O2", "-Os")
ON_EVERY_TARGET = ("bn158", "bn254", "bn446", "bls12_381")
MANUAL = Path(__file__).parents[1] / "docs" / "pairings.md"


class Job(NamedTuple):
    kind: str
    curve: str  # a built-in id, or a key of SHAPES
    target: str
    compiler: str
    flags: str = "-O2"
    profile: str = "fast"

    def __str__(self):
        return " ".join(filter(None, self))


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


KINDS = {x.__name__: x for x in (vectors, counts, sanitizers, memcheck, traces, check_all)}


def all_jobs():
    """The two compilers take turns where a job is not run with both."""
    turns, targets = itertools.cycle(COMPILERS), [x.id for x in list_targets()]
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


def run(job):
    """Return the job, a remark, and what went wrong."""
    start = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="limbsmith-") as scratch:
        work, options = Path(scratch), {"id": job.curve}
        if shape := SHAPES.get(job.curve):
            options = {"id": "toy", "spec": spec_file(shape.entry(), work), **dict(shape.options)}
        options |= {"name": "x", "target": job.target, "profile": job.profile, "prove": False}
        try:
            remark = KINDS[job.kind](job, generate(output=work / "x", **options).folder, work)
        except (AssertionError, LimbsmithError, OSError, subprocess.SubprocessError):
            return job, "", traceback.format_exc(limit=-1)
    return job, f"{remark}, {time.monotonic() - start:.0f} s", None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "filters",
        nargs="*",
        help=f"run the jobs whose kind ({', '.join(KINDS)}), curve, target, compiler, flags and "
        "profile hold every filter; a comma means 'or'",
    )
    parser.add_argument("--jobs", type=int, default=2, help="worker processes (2)")
    options = parser.parse_args()
    jobs = [
        job
        for job in all_jobs()
        if all(any(word in str(job) for word in x.split(",")) for x in options.filters)
    ]
    if not jobs:
        parser.error(f"no job matches {' '.join(options.filters)}")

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
