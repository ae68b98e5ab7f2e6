"""Proves a whole folder: each file of kernels, and then the constants."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from limbsmith.emit.kernel_files.source import kernel_file_name
from limbsmith.emit.manifest import MANIFEST, Manifest, read_hashes, read_manifest
from limbsmith.errors import InputError
from limbsmith.maths.field import Field
from limbsmith.maths.gf.layout import GaloisField, Terms
from limbsmith.progress import Progress
from limbsmith.spec.spelling.polynomials import field_text, polynomial_text, read_polynomial
from limbsmith.verify.proving.constants import constant_gaps
from limbsmith.verify.proving.files import read_source
from limbsmith.verify.proving.kernels import prove_kernels
from limbsmith.verify.proving.report import Gap, ProofReport, RoutineResult
from limbsmith.verify.proving.stated_constants import stated_form


def prove_folder(
    folder: Path, p: int | None = None, progress: Progress | None = None, poly: str | None = None
) -> ProofReport:
    """The manifest gives the name, target, profile, curve and, without `p`, the prime.

    Its costs choose among a curve's methods. The header gives the form of each field.
    """
    manifest = read_manifest(folder)
    name, target = manifest.name, manifest.target
    if target.isa == "c":
        raise InputError(
            f"{folder} is portable C, so it has no instructions to prove.\n"
            "  `limbsmith check` tests what your compiler makes of it."
        )
    if isinstance(manifest.field, GaloisField):
        if p is not None:
            subject = field_text(manifest.field.p, manifest.field.m)
            raise InputError(f"--prime is for prime fields, but {folder} is {subject}. Use --poly.")
        terms = manifest.field.terms if poly is None else read_polynomial(poly, manifest.field.p)
        return _prove_gf_folder(folder, manifest, terms, progress)
    if poly is not None:
        raise InputError(f"--poly is for GF(2^m) and GF(3^m), but {folder} is a prime field.")
    header = read_source(folder / f"{name}.h")

    def as_stated(layout: Field) -> Field:
        return replace(layout, montgomery=stated_form(header, f"{name}_{layout.stem}"))

    p = p or manifest.curve.p
    manifest = replace(
        manifest,
        field=as_stated(replace(manifest.field, p=p)),
        scalar_field=manifest.scalar_field and as_stated(manifest.scalar_field),
    )
    routines, gaps = _prove_files(folder, manifest, progress)
    # Another prime, or an edited manifest, leaves nothing to say what a release once wrote.
    hashes = read_hashes(folder)
    found, not_compared = constant_gaps(
        folder, manifest, hashes if hashes[MANIFEST] and p == manifest.curve.p else {}
    )
    gaps += found
    factor = hex(manifest.field.factor) if manifest.field.montgomery else None
    r = hex(manifest.scalar_field.p) if manifest.scalar_field else None
    return ProofReport(
        name, target.id, hex(p), factor, tuple(routines), tuple(gaps), r, not_compared
    )


def _prove_gf_folder(
    folder: Path, manifest: Manifest, terms: Terms, progress: Progress | None
) -> ProofReport:
    name, target, p = manifest.name, manifest.target, manifest.field.p
    routines, gaps = list[RoutineResult](), list[Gap]()
    if terms != manifest.curve.terms:
        gaps.append(Gap("", MANIFEST, 1, "its field has another polynomial than the one given"))
    elif manifest.constant_time:
        routines, gaps = _prove_files(folder, manifest, progress)
    hashes = read_hashes(folder)
    found, not_compared = constant_gaps(folder, manifest, hashes if hashes[MANIFEST] else {})
    if not (manifest.constant_time or gaps or found):
        raise InputError(
            f"{folder} multiplies by the comb, which indexes a table by its operand.\n"
            "  So its kernels are not proved, and are not constant time. Only its header and\n"
            "  constants were held to the spec, and passed. `limbsmith check` tests the kernels."
        )
    return ProofReport(
        name,
        target.id,
        hex(p),
        None,
        tuple(routines),
        (*gaps, *found),
        not_compared=not_compared,
        poly=polynomial_text(terms),
        values_proved=p == 2 and manifest.constant_time,
    )


def _prove_files(
    folder: Path, manifest: Manifest, progress: Progress | None
) -> tuple[list[RoutineResult], list[Gap]]:
    name, target = manifest.name, manifest.target
    features = manifest.gf.features if manifest.gf else ()
    routines, gaps = list[RoutineResult](), list(_left_out(folder, manifest))
    for kernels in manifest.kernel_files:
        text = read_source(folder / kernel_file_name(name, kernels.stem, target))
        results, found = prove_kernels(text, name, kernels, target, progress, features)
        routines += results
        gaps += found
    return routines, gaps


def _left_out(folder: Path, manifest: Manifest) -> Iterator[Gap]:
    """Neither the manifest nor another prime may take a file of kernels out of the proof."""
    if manifest.structure and manifest.structure.p != manifest.field.p:
        yield Gap("", MANIFEST, 1, "its curve is not over the prime that was given")
    stems = {"fp", "fr", "fp_unit", "fr_unit", "fused", "gf", "gfv"}
    stems -= {x.stem for x in manifest.kernel_files}
    for file in (kernel_file_name(manifest.name, x, manifest.target) for x in sorted(stems)):
        if (folder / file).exists():
            yield Gap("", file, 1, "the manifest and the prime give its kernels no contracts")
