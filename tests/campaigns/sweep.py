"""Generates, proves and checks the folders of sweep_jobs.py, and tries both assemblers.

A run that is stopped goes on where it was. A job that passed is skipped at once while the generator
and the compilers are the same. After a change to the generator it is generated again, but is proved
and checked only if its files, the prover or the checker differ.
"""

import argparse
import hashlib
import os
import signal
import sys
import tempfile
import time
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import limbsmith
from campaigns.job_filters import matching
from campaigns.sweep_jobs import all_jobs
from limbsmith.api import check, generate, list_targets, prove
from limbsmith.errors import LimbsmithError, MissingToolError
from limbsmith.verify.building.toolchain import (
    HOST,
    VARIABLE,
    BuildError,
    emulated_platform,
    find_toolchain,
)

ROOT, PACKAGE = Path(__file__).resolve().parents[2], Path(limbsmith.__file__).parent
STATE = ROOT / "build" / "sweep-passed.txt"
GENERATOR = PACKAGE, ROOT / "runtime", ROOT / "templates", ROOT / "specs"
# What can give the same files another verdict.
JUDGES = [
    PACKAGE / x for x in ("verify", "proof", "isa", "ir", "maths", "emit/kernel_files/reader.py")
]


def digest(*parts):
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def fingerprint(places):
    """Return a hash of these files and folders, this script and the compilers."""
    found = (x for place in places for x in (place, *place.rglob("*")))
    files = sorted(x for x in found if x.is_file() and "__pycache__" not in x.parts)
    toolchains = [find_toolchain(HOST), *(x for t in list_targets() for x in assemblers(t))]
    return digest(
        [x.read_bytes() for x in (Path(__file__), *files)],
        os.environ.get(VARIABLE),
        [x.version for x in toolchains],
    )


def assemblers(target):
    """Return Clang's assembler and GNU's, or those of the two that are installed."""
    found = []
    for families in (("clang", "zig"), ("gcc",)):
        for family in families:
            try:
                found.append(find_toolchain(emulated_platform(target), family))
                break
            except MissingToolError:
                if family == families[-1] and os.environ.get("LIMBSMITH_REQUIRE_TOOLS") == "1":
                    raise
    return found


def assembly_problems(folder, toolchains):
    for source in sorted(folder.glob("*.S")):
        for toolchain in toolchains:
            try:
                said = toolchain.compile(source, folder / "assembled.o", ["-I."])
            except BuildError as error:
                said = str(error)
            if said:
                yield f"{toolchain.version}: {said[:2000]}"


def problems_of(folder, target):
    report = check(folder)
    yield from map(str, report.failures)
    yield from (note for note in report.notes if note.startswith("The compiler warned"))
    # `check` has used one of the assemblers.
    used = find_toolchain(emulated_platform(target))
    yield from assembly_problems(folder, [x for x in assemblers(target) if x != used])


def run(judges, passed, job):
    """Return the job, the key of its files, a remark, and what went wrong."""
    start = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="limbsmith-") as scratch:
        folder = Path(scratch, "x")
        try:
            manifest = generate(name="x", output=folder, prove=False, **job.arguments).manifest
            # The manifest holds each file's hash.
            if (key := digest(judges, (folder / "manifest.json").read_bytes())) in passed:
                return job, key, "the same files passed before", []
            assembly = manifest.target.isa != "c"
            provable = assembly and not (manifest.gf and manifest.curve.p == 3)
            problems = [*map(str, prove(folder).failures)] if provable else []
            problems += problems_of(folder, manifest.target)
        except LimbsmithError as error:
            key, assembly, problems = None, False, [str(error)]
    problems = [x.replace(str(folder), "DIR") for x in problems]
    remark = f"{time.monotonic() - start:.0f} s"
    if assembly and len(assemblers(manifest.target)) < 2:
        remark += ", with one assembler only"
    return (
        job,
        key,
        remark,
        [*problems, f"Make DIR with: {job.command} --no-prove"] if problems else [],
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "filters",
        nargs="*",
        help="run the jobs whose prime, target, reduction and profile hold every filter; "
        "a comma means 'or'",
    )
    parser.add_argument("--jobs", type=int, default=2, help="worker processes (2)")
    parser.add_argument("--fresh", action="store_true", help="also repeat the jobs that passed")
    options = parser.parse_args()
    jobs = matching(parser, options.filters, all_jobs())

    STATE.parent.mkdir(exist_ok=True)
    STATE.touch()
    passed = set() if options.fresh else set(STATE.read_text().split())
    generator, judges = fingerprint(GENERATOR), fingerprint(JUDGES)
    waiting = [job for job in jobs if digest(generator, job) not in passed]
    if skipped := len(jobs) - len(waiting):
        print(f"{skipped} passed before, with this generator and these compilers.", flush=True)
    failed = []
    with Pool(options.jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        results = pool.imap_unordered(partial(run, judges, passed), waiting)
        for done, (job, key, remark, problems) in enumerate(results, skipped + 1):
            print(
                f"[{done}/{len(jobs)}] {job}: {'FAILED' if problems else 'ok'} {remark}", flush=True
            )
            if problems:
                failed.append(job)
                print(*problems, sep="\n", flush=True)
            else:
                with STATE.open("a") as state:
                    print(key, digest(generator, job), file=state)
    print(
        f"{len(jobs) - len(failed)} of {len(jobs)} passed.",
        *(f"FAILED: {x}" for x in failed),
        sep="\n",
    )
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("Stopped. Run it again to go on.")
