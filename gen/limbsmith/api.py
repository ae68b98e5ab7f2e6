"""The commands as Python functions. They print nothing, and raise only LimbsmithErrors."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from limbsmith.build import (
    KernelSet,
    Progress,
    build_gf_kernels,
    build_kernels,
    build_scalar_kernels,
)
from limbsmith.diff.plan import DEFAULT_KEEP, Plan, parse_shard, parse_time
from limbsmith.emit.choices import parse_choices
from limbsmith.emit.folder import Folder, render_folder, with_resolved_names
from limbsmith.emit.gf_options import parse_gf_choice, refuse_prime_options
from limbsmith.emit.hardened_layers import check_hardenable
from limbsmith.emit.kernel_source import kernel_file_name
from limbsmith.emit.manifest import Manifest, has_scalar_field, read_manifest
from limbsmith.emit.options import parse_options
from limbsmith.emit.protocol_layers import check_protocols
from limbsmith.emit.request import Request, kernel_request
from limbsmith.emit.selection import selected_kernels
from limbsmith.emit.status import StatusReport, folder_status
from limbsmith.emit.stored_request import stored_request
from limbsmith.emit.tailoring import Names, Size, listed, parse_tailoring
from limbsmith.emit.update import UpdateReport, refuse_downgrade, update_folder
from limbsmith.emit.write import write_folder
from limbsmith.errors import CheckError, InputError
from limbsmith.maths.derive_curve import completed
from limbsmith.maths.derive_options import requested_curve
from limbsmith.spec.curve_text import spec_text as spec_text
from limbsmith.spec.curves import Curve, find_curve, gf_curve, load_curves, prime_curve
from limbsmith.spec.names import check_name
from limbsmith.spec.numbers import read_prime
from limbsmith.spec.target import Target
from limbsmith.spec.targets import find_target, load_targets
from limbsmith.verify.audit import ProofReport, prove_folder, prove_kernels
from limbsmith.verify.compiler import Words, parse_compiler

if TYPE_CHECKING:  # checking brings an emulator with it, which `generate` should not wait for
    from limbsmith.diff.reporting.report import DiffReport
    from limbsmith.verify.costs.budget import Fit
    from limbsmith.verify.reports import BenchReport, CheckReport, CostReport

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Generated:
    folder: Path
    manifest: Manifest
    kernels: KernelSet  # with the reasons for each choice, and every candidate's score
    written: tuple[str, ...]  # the files that were new or changed
    removed: tuple[str, ...]  # earlier output that is no longer part of the folder
    scalar_kernels: KernelSet | None = None  # in the folder of a curve
    fit: Fit | None = None  # the variants that a budget tried, with their flash and stack
    lanes_kernels: KernelSet | None = None  # in the vertical form

    @property
    def kernel_sets(self) -> tuple[KernelSet, ...]:
        sets = (self.kernels, self.scalar_kernels, self.lanes_kernels, self.kernels.fused)
        return tuple(x for x in sets if x)


def generate(
    id: str | None = None,
    *,
    output: PathLike,
    prime: str | int | None = None,
    name: str | None = None,
    target: str = "x86-64",
    profile: str = "fast",
    reduction: str = "auto",
    unroll: str = "auto",
    field_only: bool = False,
    spec: PathLike | None = None,
    targets: PathLike | None = None,
    force: bool = False,
    prove: bool = True,
    progress: Progress | None = None,
    fuse: bool = True,
    family: str | None = None,
    reserve: Names = None,
    execute_only: bool = False,
    section: str | None = None,
    only: Names = None,
    hardened: bool = False,
    max_flash: Size = None,
    max_stack: Size = None,
    choices: str | None = None,
    cc: Words = None,
    cflags: Words = None,
    field: str | None = None,
    poly: str | None = None,
    simd: str | None = None,
    multiplication: str | None = None,
    feature: Names = None,
    protocols: Names = None,
) -> Generated:
    """Write the folder for the curve `id`, or for `prime` or `field`, to `output`.

    Each argument is the option of `limbsmith gen` with the same name; `prove=False` is
    --no-prove, and `fuse=False` is --no-fuse.
    """
    folder = _path(output, "output folder")
    options = parse_options(profile, reduction, unroll)
    tailoring = parse_tailoring(
        reserve=reserve,
        execute_only=execute_only,
        section=section,
        only=only,
        hardened=hardened,
        max_flash=max_flash,
        max_stack=max_stack,
        choices=choices,
        protocols=protocols,
    )
    core = find_target(target, _optional_path(targets, "targets file"))
    if field is None and poly is None:
        curve = _curve(id, prime, family, name, _optional_path(spec, "spec file"))
    else:
        curve = _gf_curve(id, prime, field, poly, family, name, spec)
    prefix = check_name(curve.id if name is None else name)
    choice = parse_gf_choice(curve, core, simd, multiplication, feature)
    if choice:
        refuse_prime_options(options, fuse, tailoring)
    request = Request(prefix, curve, core, options, field_only, prove, fuse, tailoring, choice)
    check_hardenable(request)
    check_protocols(request)
    if choice:  # the search for a polynomial may take seconds, so the refusals come before it
        request = replace(request, curve=_completed(curve, progress))
    request, compiler, fitted = with_resolved_names(request), parse_compiler(cc, cflags), None
    if tailoring.needs_search:
        from limbsmith.verify.costs.budget import fit

        fitted = fit(request, lambda variant: _kernels(variant, None), compiler, progress)
        best = fitted.chosen
        rendered, kernels, second = best.folder, best.kernels, best.scalar_kernels
    elif cc is not None or cflags is not None:
        raise InputError(
            "--cc and --cflags serve only --max-flash and --max-stack, and only without --choices."
        )
    else:
        rendered, kernels, second = _built(request, progress)
    _prove_rendered(rendered, prove, progress)
    changes = write_folder(folder, rendered.files, force)
    manifest = rendered.manifest
    kernels = selected_kernels(kernels, manifest.left_out)
    second = second and selected_kernels(second, manifest.left_out)
    scalar, lanes = (None, second) if choice else (second, None)
    written, removed = changes.written, changes.removed
    return Generated(folder, manifest, kernels, written, removed, scalar, fitted, lanes)


def _completed(curve: Curve, progress: Progress | None) -> Curve:
    if progress and curve.m and not curve.terms:
        progress("Searching for an irreducible polynomial", 0, 1)
    return completed(curve)


def _built(
    request: Request, progress: Progress | None
) -> tuple[Folder, KernelSet, KernelSet | None]:
    """Return the folder's files, and the kernels of its two fields. Needs no compiler."""
    kernels, second = _kernels(kernel_request(request), progress)
    return render_folder(request, kernels, second), kernels, second


def _kernels(request: Request, progress: Progress | None) -> tuple[KernelSet, KernelSet | None]:
    curve, core, options, fuse = request.curve, request.target, request.options, request.fuse
    if choice := request.gf:
        sets = [build_gf_kernels(x, core, options, choice, progress) for x in request.gf_layouts]
        return sets[0], sets[1] if sets[1:] else None
    structure = request.structure
    choices = request.tailoring.choices
    sharing = parse_choices(choices).sharing if choices else None
    kernels = build_kernels(
        curve.p, core, options, progress, fuse=structure if fuse else None, sharing=sharing
    )
    if structure and not fuse:
        reason = f"No kernels are fused: {'none was chosen' if choices else '--no-fuse was given'}."
        kernels = replace(kernels, reasons=(*kernels.reasons, reason))
    order = curve.r if has_scalar_field(structure) else None
    scalar = (
        build_scalar_kernels(order, core, options, progress, sharing=sharing) if order else None
    )
    return kernels, scalar


def _prove_rendered(rendered: Folder, outline: bool, progress: Progress | None) -> None:
    """`outline` asks for the structure of ternary kernels, which the manifest calls tested."""
    manifest = rendered.manifest
    prefix, core, choice = manifest.name, manifest.target, manifest.gf
    outline &= bool(choice) and manifest.curve.p == 3 and manifest.constant_time and core.isa != "c"
    features = choice.features if choice else ()
    for file in manifest.kernel_files if manifest.proved or outline else ():
        text = rendered.files[kernel_file_name(prefix, file.stem, core)].decode()
        if gaps := prove_kernels(text, prefix, file, core, progress, features)[1]:
            raise CheckError(
                f"A kernel for {core.id} was not proved, so nothing was written.\n{gaps[0]}\n"
                "  This is a bug in limbsmith. Please report it with the command. Another\n"
                "  --reduction or --profile may avoid it; --no-prove writes the folder anyway."
            )


def status(
    folder: PathLike, *, quick: bool = False, progress: Progress | None = None
) -> StatusReport:
    """Find the folder's edited, missing, foreign and, unless `quick`, outdated files.

    Having some is not an exception: the report lists them, and its `ok` is false.
    """
    path = _path(folder, "folder")
    manifest = read_manifest(path)
    fresh = None if quick else _built(stored_request(manifest), progress)[0].files
    return folder_status(path, manifest, fresh)


def update(
    folder: PathLike,
    *,
    dry_run: bool = False,
    keep_edits: bool = False,
    backup: bool = False,
    force: bool = False,
    progress: Progress | None = None,
) -> UpdateReport:
    """Generate the folder again from its manifest. Raises InputError if an edit would be lost.

    Each argument is the option of `limbsmith update` with the same name.
    """
    path = _path(folder, "folder")
    manifest = read_manifest(path)
    if not force:
        refuse_downgrade(path, manifest)
    rendered = _built(stored_request(manifest), progress)[0]
    return update_folder(
        path,
        manifest,
        rendered.files,
        lambda: _prove_rendered(rendered, True, progress),
        dry_run=dry_run,
        keep_edits=keep_edits,
        backup=backup,
        force=force,
    )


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

    if cases is not None and cases < 1:
        raise InputError(f"--cases must be at least 1, not {cases}.")
    return check_folder(_path(folder, "folder"), cases, seed, progress, parse_compiler(cc, cflags))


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
    return prove_folder(_path(folder, "folder"), p, progress, poly)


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
    return bench_folder(_path(folder, "folder"), progress, names, parse_compiler(cc, cflags))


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
    return folder_costs(_path(folder, "folder"), names, parse_compiler(cc, cflags), progress)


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

    shelf = _optional_path(keep, "folder for --keep")
    plan = Plan(parse_time(time), cases, jobs, seed, parse_shard(shard), constant_time, shelf)
    description = Description(
        adapter=_optional_path(adapter, "adapter file"),
        root=_optional_path(root, "folder for --root"),
        prime=hex(prime) if isinstance(prime, int) else prime,
        target=target,
        targets=_optional_path(targets, "targets file"),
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
    files, xml = [_path(x, "file") for x in paths], _optional_path(junit, "file for --junit")
    return run_request(files, description, parse_compiler(cc, cflags), plan, xml, progress)


def derive_curve(
    id: str | None = None,
    *,
    family: str | None = None,
    u: str | int | None = None,
    bits: int | None = None,
    name: str | None = None,
    b: str | int | None = None,
    beta: str | int | None = None,
    xi: str | tuple[int, int] | None = None,
    twist: str | None = None,
    spec: PathLike | None = None,
    progress: Progress | None = None,
    prime: str | int | None = None,
    ea: str | int | None = None,
    eb: str | int | None = None,
    ells: str | Sequence[int] | None = None,
    m: str | int | None = None,
    poly: str | None = None,
) -> Curve:
    """Return a curve with every key derived or checked: of `id`, the options, or a search.

    Each argument is the option of `limbsmith curve` with the same name.
    """
    keys: dict[str, object] = {"u": u, "b": b, "beta": beta, "xi": xi, "twist": twist}
    keys |= {"prime": prime, "ea": ea, "eb": eb, "ells": ells, "m": m, "poly": poly}
    name = None if name is None else check_name(name)
    if id is not None:
        _refuse_with(f"the id {id!r}", "its entry has the keys", family=family, bits=bits, **keys)
        curve = find_curve(id, _optional_path(spec, "spec file"))
    elif family is None:
        raise InputError(
            "Say which curve: an id, or --family with --u, --prime, --ells, --bits or --m.\n"
            "  For example: limbsmith curve --family bn --bits 446 --name mine"
        )
    else:
        _refuse_with("--family", "it only supplies ids", spec=spec)
        curve = requested_curve(name or "new", family, bits, keys, progress)
        name = name or f"new_{curve.family}_{curve.m or curve.p.bit_length()}"
    if progress and curve.family == "sidh":
        progress("Deriving or checking the curve and its bases", 0, 1)
    return replace(_completed(curve, progress), id=name or curve.id)


def list_curves(spec: PathLike | None = None) -> list[Curve]:
    """Return the built-in primes and curves, and those of `spec`."""
    return list(load_curves(_optional_path(spec, "spec file")).values())


def list_targets(targets: PathLike | None = None) -> list[Target]:
    """Return the built-in targets, and those of the file `targets`."""
    return list(load_targets(_optional_path(targets, "targets file")).values())


def _curve(
    id: str | None, prime: str | int | None, family: str | None, name: str | None, spec: Path | None
) -> Curve:
    if prime is None:
        if id is None:
            raise InputError(
                "Say which field to generate: an id, or --prime with --name.\n"
                "  For GF(2^m) or GF(3^m), --field takes the place of --prime.\n"
                "  For example: limbsmith gen p256 -o p256\n"
                "  `limbsmith list curves` shows the ids."
            )
        _refuse_with(f"the id {id!r}", "its entry has one", family=family)
        curve = find_curve(id, spec)
        return curve if curve.m else completed(curve)
    if id is not None:
        raise InputError(
            f"Give an id or --prime, not both: found the id {id!r}.\n"
            "  If that is part of the prime, put the whole expression in quotes."
        )
    if spec is not None:
        raise InputError("--spec supplies ids, so it has no use with --prime. Give one of them.")
    # A fault in the prime is the more useful thing to hear of, so it is read first.
    expression = hex(prime) if isinstance(prime, int) else prime
    curve = prime_curve(expression, "p", "prime" if family is None else family)
    if name is None:
        raise InputError(
            "--prime needs --name, the prefix of every symbol and file: --name myfield"
        )
    return completed(replace(curve, id=check_name(name)))


def _gf_curve(
    id: str | None,
    prime: str | int | None,
    field: str | None,
    poly: str | None,
    family: str | None,
    name: str | None,
    spec: PathLike | None,
) -> Curve:
    option = "--poly" if field is None else "--field"
    if id is not None:
        raise InputError(
            f"Give an id or {option}, not both: found the id {id!r}.\n"
            f"  If that is part of the value of {option}, put the whole value in quotes."
        )
    _refuse_with(option, "give one field", prime=prime)
    _refuse_with(option, "it only supplies ids", spec=spec)
    curve = gf_curve(field, poly, "gf", family)
    if name is None:
        raise InputError(
            f"{option} needs --name, the prefix of every symbol and file: --name myfield"
        )
    return replace(curve, id=check_name(name))


def _refuse_with(choice: str, reason: str, **options: object) -> None:
    for option, value in options.items():
        if value is not None:
            raise InputError(f"--{option} cannot be given with {choice}: {reason}.")


def _path(path: PathLike, what: str) -> Path:
    # Path("") is the current folder, which an unset shell variable must not choose.
    if not os.fspath(path) or "\0" in os.fspath(path):
        raise InputError(f"{os.fspath(path)!r} is not a path. Name the {what}.")
    return Path(path)


def _optional_path(path: PathLike | None, what: str) -> Path | None:
    return None if path is None else _path(path, what)
