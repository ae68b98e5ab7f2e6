"""`generate`: from its arguments to a folder that is proved and written."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from limbsmith.api.curves import completed_with_progress, curve_to_generate
from limbsmith.api.paths import PathLike, as_path, optional_path
from limbsmith.contest.kernel_set import KernelSet
from limbsmith.emit.dropin.options import check_unit
from limbsmith.emit.folder import Folder, build_folder, with_resolved_names
from limbsmith.emit.gf_options import parse_gf_choice, refuse_prime_options
from limbsmith.emit.kernel_files.source import kernel_file_name
from limbsmith.emit.kernel_sets import KernelSets
from limbsmith.emit.layers.hardened import check_hardenable
from limbsmith.emit.layers.protocols import check_protocols
from limbsmith.emit.manifest import Manifest
from limbsmith.emit.options import parse_options
from limbsmith.emit.request import Request
from limbsmith.emit.tailoring import Names, Size, parse_tailoring
from limbsmith.emit.write import write_folder
from limbsmith.errors import CheckError, InputError
from limbsmith.progress import Progress
from limbsmith.spec.names import check_name
from limbsmith.spec.targets import find_target
from limbsmith.verify.building.compiler import Words, parse_compiler
from limbsmith.verify.proving.kernels import prove_kernels

if TYPE_CHECKING:  # this brings an emulator with it, which `generate` should not wait for
    from limbsmith.verify.costs.budget import Fit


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
        return KernelSets(self.kernels, self.scalar_kernels, self.lanes_kernels).each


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
    folder = as_path(output, "output folder")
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
    core = find_target(target, optional_path(targets, "targets file"))
    curve = curve_to_generate(id, prime, field, poly, family, name, spec)
    prefix = check_name(curve.id if name is None else name)
    choice = parse_gf_choice(curve, core, simd, multiplication, feature)
    request = Request(prefix, curve, core, options, field_only, prove, fuse, tailoring, choice)
    request, compiler, fitted = _resolved(request, progress), parse_compiler(cc, cflags), None
    if tailoring.needs_search:
        from limbsmith.verify.costs.budget import fit

        fitted = fit(request, compiler, progress)
        rendered = fitted.chosen.folder
    elif cc is not None or cflags is not None:
        raise InputError(
            "--cc and --cflags serve only --max-flash and --max-stack, and only without --choices."
        )
    else:
        rendered = build_folder(request, progress)
    prove_rendered(rendered, prove, progress)
    changes = write_folder(folder, rendered.files, force)
    sets = rendered.kernels.without(rendered.manifest.left_out)
    written, removed = changes.written, changes.removed
    return Generated(
        folder, rendered.manifest, sets.base, written, removed, sets.scalar, fitted, sets.lanes
    )


def _resolved(request: Request, progress: Progress | None) -> Request:
    """Refuse what does not go together, and only then search for a polynomial, which is slow."""
    if request.gf:
        refuse_prime_options(request.options, request.fuse, request.tailoring)
    check_hardenable(request)
    check_protocols(request)
    check_unit(request)
    if request.gf:
        request = replace(request, curve=completed_with_progress(request.curve, progress))
    return with_resolved_names(request)


def prove_rendered(rendered: Folder, outline: bool, progress: Progress | None) -> None:
    """`outline` asks for the structure of ternary kernels, which the manifest calls tested."""
    manifest = rendered.manifest
    prefix, target, choice = manifest.name, manifest.target, manifest.gf
    is_ternary = bool(choice) and manifest.curve.p == 3
    outline &= is_ternary and manifest.constant_time and target.isa != "c"
    features = choice.features if choice else ()
    for file in manifest.kernel_files if manifest.met_the_prover or outline else ():
        text = rendered.files[kernel_file_name(prefix, file.stem, target)].decode()
        if gaps := prove_kernels(text, prefix, file, target, progress, features)[1]:
            raise CheckError(
                f"A kernel for {target.id} was not proved, so nothing was written.\n{gaps[0]}\n"
                "  This is a bug in limbsmith. Please report it with the command. Another\n"
                "  --reduction or --profile may avoid it; --no-prove writes the folder anyway."
            )
