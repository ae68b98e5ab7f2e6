"""`check`, `prove`, `bench` and `costs`, which take a folder as it is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from limbsmith.api.paths import PathLike, as_path
from limbsmith.emit.tailoring import Names, listed
from limbsmith.progress import Progress
from limbsmith.spec.spelling.numbers import read_prime
from limbsmith.verify.building.compiler import Words, parse_compiler
from limbsmith.verify.proving.folder import prove_folder
from limbsmith.verify.proving.report import ProofReport

if TYPE_CHECKING:  # this brings an emulator with it, which `generate` should not wait for
    from limbsmith.verify.reports import BenchReport, CheckReport, CostReport


def check(
    folder: PathLike,
    *,
    cases: int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
    cc: Words = None,
    cflags: Words = None,
) -> CheckReport:
    """Build the folder as it is, run it, and compare with Python integers.

    Wrong code is not an exception: the report lists each failure, and its `ok` is false.
    `cc` and `cflags` are as for `costs`.
    """
    from limbsmith.verify.check import check_folder

    return check_folder(
        as_path(folder, "folder"), cases, seed, progress, parse_compiler(cc, cflags)
    )


def prove(
    folder: PathLike,
    *,
    prime: str | int | None = None,
    poly: str | None = None,
    progress: Progress | None = None,
) -> ProofReport:
    """Prove the folder's kernels, as its files now read, for all inputs.

    `prime` or `poly` pins the modulus; otherwise it is the manifest's. What is not proved is not
    an exception: the report lists it, and its `ok` is false. Of ternary kernels only the structure
    is proved, and `values_proved` is false.
    """
    p = None if prime is None else read_prime(hex(prime) if isinstance(prime, int) else prime)
    return prove_folder(as_path(folder, "folder"), p, progress, poly)


def bench(
    folder: PathLike,
    *,
    only: Names = None,
    progress: Progress | None = None,
    cc: Words = None,
    cflags: Words = None,
) -> BenchReport:
    """Build the folder, and find the cost, code size and stack of each operation.

    `only` names the functions to take, as a list or with commas between them. `cc` and
    `cflags` are as for `costs`.
    """
    from limbsmith.verify.bench import bench_folder

    names = None if only is None else listed(only)
    return bench_folder(as_path(folder, "folder"), progress, names, parse_compiler(cc, cflags))


def costs(
    folder: PathLike,
    *,
    only: Names = None,
    cc: Words = None,
    cflags: Words = None,
    progress: Progress | None = None,
) -> CostReport:
    """Return each public function's flash and worst-case stack, and their totals. Runs nothing.

    This is `bench --static`. `cc` and `cflags` are lists of words, or text to be split.
    """
    from limbsmith.verify.costs.footprint import folder_costs

    names = None if only is None else listed(only)
    return folder_costs(as_path(folder, "folder"), names, parse_compiler(cc, cflags), progress)
