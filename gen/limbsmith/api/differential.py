"""`diff_code`, which tests anyone's field code."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from limbsmith.api.paths import PathLike, as_path, optional_path
from limbsmith.diff.plan import DEFAULT_KEEP, Plan, parse_shard, parse_time
from limbsmith.progress import Progress
from limbsmith.verify.building.compiler import Words, parse_compiler

if TYPE_CHECKING:  # this brings an emulator with it, which `generate` should not wait for
    from limbsmith.diff.reporting.report import DiffReport


def diff_code(
    *paths: PathLike,
    adapter: PathLike | None = None,
    root: PathLike | None = None,
    prime: str | int | None = None,
    target: str | None = None,
    targets: PathLike | None = None,
    op: str | None = None,
    symbol: str | None = None,
    form: str | None = None,
    word_bits: str | int | None = None,
    limb_bits: str | int | Sequence[int] | None = None,
    limbs: str | int | None = None,
    below: str | int | None = None,
    alias: str | Sequence[str] | None = None,
    field: str | None = None,
    poly: str | None = None,
    bit_order: str | None = None,
    planes: str | None = None,
    digits: str | Sequence[int] | None = None,
    cc: Words = None,
    cflags: Words = None,
    time: str | float | None = None,
    cases: int | None = None,
    jobs: int = 1,
    seed: int = 1,
    shard: str | tuple[int, int] | None = None,
    constant_time: bool = False,
    keep: PathLike | None = DEFAULT_KEEP,
    junit: PathLike | None = None,
    progress: Progress | None = None,
) -> DiffReport:
    """Test anyone's field code, a generated folder's kernels, or two folders against each other.

    Each argument is the option of `limbsmith diff` with the same name; `keep=None` is --no-keep.
    Wrong code is not an exception: the report lists each failure, and its `ok` is false.
    """
    from limbsmith.diff.request import Description, run_request

    shelf = optional_path(keep, "folder for --keep")
    plan = Plan(parse_time(time), cases, jobs, seed, parse_shard(shard), constant_time, shelf)
    description = Description(
        adapter=optional_path(adapter, "adapter file"),
        root=optional_path(root, "folder for --root"),
        prime=hex(prime) if isinstance(prime, int) else prime,
        target=target,
        targets=optional_path(targets, "targets file"),
        op=op,
        symbol=symbol,
        form=form,
        word_bits=word_bits,
        limb_bits=limb_bits,
        limbs=limbs,
        below=below,
        alias=alias,
        field=field,
        poly=poly,
        bit_order=bit_order,
        planes=planes,
        digits=digits,
    )
    files, xml = [as_path(x, "file") for x in paths], optional_path(junit, "file for --junit")
    return run_request(files, description, parse_compiler(cc, cflags), plan, xml, progress)
