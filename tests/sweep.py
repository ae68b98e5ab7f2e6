"""Generates and checks every built-in prime on every target, and assembles it with both assemblers.

A run that is stopped goes on where it was: a job is not repeated while its generated files, the
checking code and the compilers are those with which it passed.
"""

import argparse
import hashlib
import os
import signal
import sys
import tempfile
import time
from dataclasses import dataclass
from functools import cache, partial
from multiprocessing import Pool
from pathlib import Path

from limbsmith import verify
from limbsmith.api import check, generate, list_curves, list_targets
from limbsmith.errors import LimbsmithError, MissingToolError
from limbsmith.verify.toolchain import VARIABLE, BuildError, emulated_platform, find_toolchain

STATE = Path(__file__).resolve().parent.parent / "build" / "sweep-passed.txt"
SMALL_EVERY = 6  # of the primes in order of size, one in this many also gets the small profile


@dataclass(frozen=True)
class Job:
    prime: str
    target: str
    profile: str

    def __str__(self):
        return f"{self.prime} {self.target} {self.profile}"


def all_jobs():
    """Small primes first. Each target takes a different spread under the small profile."""
    curves = sorted(list_curves(), key=lambda curve: curve.p)
    # A curve and its bare field give the same field code.
    fields = {curve.p for curve in curves if curve.family == "prime"}
    ids = [curve.id for curve in curves if curve.family == "prime" or curve.p not in fields]
    return [
        Job(prime, target.id, profile)
        for i, prime in enumerate(ids)
        for j, target in enumerate(list_targets())
        for profile in ("fast", "small")
        if profile == "fast" or (i + j) % SMALL_EVERY == 0
    ]


@cache
def checker_hash():
    files = sorted(
        x for x in Path(verify.__file__).parent.rglob("*") if x.suffix in (".py", ".c", ".S")
    )
    return hashlib.sha256(b"".join(x.read_bytes() for x in [Path(__file__), *files])).digest()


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


def run(passed, job):
    """Return the job, its key, a remark, and what went wrong."""
    start = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="limbsmith-") as scratch:
        folder = Path(scratch, "x")
        try:
            options = {"target": job.target, "profile": job.profile}
            manifest = generate(job.prime, name="x", output=folder, **options).manifest
            toolchains = assemblers(manifest.target)
            digest = hashlib.sha256(checker_hash())
            digest.update(
                repr([os.environ.get(VARIABLE), *(x.version for x in toolchains)]).encode()
            )
            digest.update((folder / "manifest.json").read_bytes())  # it holds each file's hash
            if (key := digest.hexdigest()) in passed:
                return job, key, "passed before", []
            problems = [*assembly_problems(folder, toolchains), *map(str, check(folder).failures)]
        except LimbsmithError as error:
            return job, None, "", [str(error)]
    remake = (
        f"limbsmith gen {job.prime} --name x --target {job.target} --profile {job.profile} -o DIR"
    )
    problems = [x.replace(str(folder), "DIR") for x in problems]
    remark = f"{time.monotonic() - start:.0f} s"
    if len(toolchains) < 2 and manifest.target.isa != "c":
        remark += ", with one assembler only"
    return job, key, remark, [*problems, f"Make DIR with: {remake}"] if problems else []


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "filters",
        nargs="*",
        help="run the jobs whose prime, target and profile hold every filter; a comma means 'or'",
    )
    parser.add_argument("--jobs", type=int, default=2, help="worker processes (2)")
    parser.add_argument("--fresh", action="store_true", help="also repeat the jobs that passed")
    options = parser.parse_args()
    jobs = [
        job
        for job in all_jobs()
        if all(any(word in str(job) for word in x.split(",")) for x in options.filters)
    ]
    if not jobs:
        parser.error(f"no job matches {' '.join(options.filters)}")

    STATE.parent.mkdir(exist_ok=True)
    STATE.touch()
    passed = set() if options.fresh else set(STATE.read_text().split())
    failed = []
    with Pool(options.jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        results = pool.imap_unordered(partial(run, passed), jobs)
        for done, (job, key, remark, problems) in enumerate(results, 1):
            print(
                f"[{done}/{len(jobs)}] {job}: {'FAILED' if problems else 'ok'} {remark}", flush=True
            )
            if problems:
                failed.append(job)
                print(*problems, sep="\n", flush=True)
            elif key not in passed:
                with STATE.open("a") as state:
                    print(key, file=state)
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
