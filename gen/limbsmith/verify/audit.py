"""Proves a folder's kernels from its files. `gen` does the same to the text before writing it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path

from limbsmith.build import Progress
from limbsmith.collector import no_garbage_collection
from limbsmith.emit.contents import c_contents
from limbsmith.emit.kernel_reader import read_kernels
from limbsmith.emit.kernel_source import kernel_file_name
from limbsmith.emit.manifest import MANIFEST, Manifest, matches, read_hashes, read_manifest
from limbsmith.emit.source_lines import UnreadableError, plain_text
from limbsmith.errors import InputError
from limbsmith.ir.form import Form
from limbsmith.ir.kernel_file import KernelFile
from limbsmith.isa.base import MachineIsa
from limbsmith.isa.lookup import isa_for
from limbsmith.maths.field import Field
from limbsmith.maths.gf import GaloisField, Terms
from limbsmith.proof.gf.routines import prove_gf_listings
from limbsmith.proof.routines import Listing, Obstacle, prove_listings
from limbsmith.spec.gf_text import field_text, polynomial_text, read_polynomial
from limbsmith.spec.target import Target
from limbsmith.verify.earlier_constants import compare_definitions, definitions_of
from limbsmith.verify.stated_constants import compare_tokens, stated_form
from limbsmith.version import VERSION

_MOST_BYTES = 1 << 28  # well above the longest file that --unroll full writes
_QUOTED = 100  # characters of a line


@dataclass(frozen=True)
class Gap:
    """Something that is not proved. That alone does not show that the code is wrong."""

    symbol: str  # the kernel or the constant; empty where it is the file as a whole
    file: str
    line: int
    reason: str
    context: tuple[str, ...] = ()

    def __str__(self) -> str:
        subject = f"{self.symbol} is" if self.symbol else "the file is"
        heading = f"{self.file}:{self.line}: {subject} not proved: {self.reason}."
        return "\n  ".join([heading, *self.context])


@dataclass(frozen=True)
class RoutineResult:
    name: str  # without the folder's prefix
    contract: str
    instructions: int
    ok: bool
    in_place: bool = False  # it has no contract, and is proved as a part of each caller


@dataclass(frozen=True)
class ProofReport:
    name: str
    target: str
    p: str  # in hex
    montgomery_factor: str | None
    routines: tuple[RoutineResult, ...]
    failures: tuple[Gap, ...]
    r: str | None = None  # in hex: the modulus of a curve's scalar field, "order" in a contract
    # C that other templates wrote. No value in it is wrong, but it is not held to the spec.
    not_compared: tuple[str, ...] = ()
    poly: str | None = None  # the modulus of GF(p^m), where p is 2 or 3
    # False for GF(3^m): `ok` then says nothing of the contracts' equations and ranges.
    values_proved: bool = True
    ok: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "ok", not self.failures)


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
    header = _read(folder / f"{name}.h")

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
    found, not_compared = _check_constants(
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
    found, not_compared = _check_constants(folder, manifest, hashes if hashes[MANIFEST] else {})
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
        text = _read(folder / kernel_file_name(name, kernels.stem, target))
        results, found = prove_kernels(text, name, kernels, target, progress, features)
        routines += results
        gaps += found
    return routines, gaps


def _check_constants(
    folder: Path, manifest: Manifest, hashes: Mapping[str, str]
) -> tuple[list[Gap], tuple[str, ...]]:
    """Return the gaps, and the files that are as `hashes` say but not as today's templates do."""
    wanted = c_contents(manifest).constants
    files = {x for x in wanted if not hashes or x in hashes or (folder / x).exists()}
    files |= {x for x in hashes if x.endswith(("_constants.c", "_constants.h"))}
    definitions = cache(partial(definitions_of, wanted.values()))
    gaps, not_compared = [], []
    for file in sorted(files):
        text = _read(folder / file)
        try:
            try:
                compare_tokens(text, wanted.get(file, ""), manifest.name)
            except UnreadableError:
                if not matches(text.encode(), hashes.get(file)):
                    raise
                compare_definitions(text, definitions())
                not_compared.append(file)
        except UnreadableError as error:
            context = [_quote(text.split("\n"), error.line)]
            if manifest.version != VERSION or matches(text.encode(), hashes.get(file)):
                context.append("If another release wrote this, `limbsmith update` renews it.")
            gaps.append(Gap(error.symbol, file, error.line, error.reason, tuple(context)))
    return gaps, tuple(not_compared)


def _left_out(folder: Path, manifest: Manifest) -> Iterator[Gap]:
    """Neither the manifest nor another prime may take a file of kernels out of the proof."""
    if manifest.structure and manifest.structure.p != manifest.field.p:
        yield Gap("", MANIFEST, 1, "its curve is not over the prime that was given")
    stems = {"fp", "fr", "fused", "gf", "gfv"} - {x.stem for x in manifest.kernel_files}
    for file in (kernel_file_name(manifest.name, x, manifest.target) for x in sorted(stems)):
        if (folder / file).exists():
            yield Gap("", file, 1, "the manifest and the prime give its kernels no contracts")


@no_garbage_collection()
def prove_kernels(
    text: str,
    name: str,
    kernels: KernelFile,
    target: Target,
    progress: Progress | None = None,
    features: Sequence[str] = (),
) -> tuple[list[RoutineResult], list[Gap]]:
    isa, layout = isa_for(target), kernels.field
    assert isinstance(isa, MachineIsa)
    file, quote = kernel_file_name(name, kernels.stem, target), partial(_quote, text.split("\n"))
    try:
        listings = read_kernels(text, name, kernels, target, isa)
    except UnreadableError as error:
        symbol = error.symbol and f"{name}_{error.symbol}"
        return [], [Gap(symbol, file, error.line, error.reason, (quote(error.line),))]

    routines: list[RoutineResult] = []
    gaps = []
    prove = prove_gf_listings if isinstance(layout, GaloisField) else prove_listings
    absent = _absent_forms(isa, target, features)
    for listing, contract, found in prove(listings, kernels, isa, target.limits):
        beyond = (x.number for x in listing.lines if absent and x.instruction.form in absent)
        obstacle = next((Obstacle(x, "the folder's CPU may lack this") for x in beyond), found)
        own = layout.own(listing.name)
        count = sum(line.instruction.form.timing != "none" for line in listing.lines)
        summary = contract.summary if contract else ""
        if layout.stem == "fr":
            summary = re.sub(r"\bp\b", "order", summary)
        routines.append(
            RoutineResult(own, summary, count, not obstacle, not (contract or obstacle))
        )
        if obstacle:
            context = [quote(obstacle.line)]
            if obstacle.suspect:
                context.append(
                    f"The first result not accounted for is on line {quote(obstacle.suspect)}"
                )
            gaps.append(Gap(f"{name}_{own}", file, obstacle.line, obstacle.reason, tuple(context)))
        if progress:
            progress(f"proving {own}", len(routines), len(listings))
    for kernel, line, reason in _not_defined_once(listings, kernels):
        gaps.append(Gap(f"{name}_{layout.own(kernel)}", file, line, reason))
    return routines, gaps


def _absent_forms(isa: MachineIsa, target: Target, features: Sequence[str]) -> set[Form]:
    """Return those that the reader knows, but that the folder does not ask of a CPU."""
    present = {("pclmulqdq", 128): target.carryless, ("pclmulqdq", 256): "vpclmulqdq" in features}
    named = isa.vectors.named if isa.vectors else {}
    return {named[key] for key, there in present.items() if key in named and not there}


def _not_defined_once(
    listings: Sequence[Listing], kernels: KernelFile
) -> Iterator[tuple[str, int, str]]:
    starts: dict[str, list[int]] = {name: [] for name in kernels.contracts}
    for listing in listings:
        starts.setdefault(listing.name, []).append(listing.start)
    for name, lines in starts.items():
        if len(lines) != 1:
            yield name, max(lines, default=1), f"the file defines it {len(lines)} times"


def _quote(lines: Sequence[str], number: int) -> str:
    line = " ".join("".join(lines[number - 1 : number]).split())
    return f"{number}: {line[:_QUOTED]}{'...' * (len(line) > _QUOTED)}"


def _read(path: Path) -> str:
    try:
        if not path.is_file():
            raise InputError(f"{path} is missing. `limbsmith update` restores it.")
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    if len(content) > _MOST_BYTES:
        raise InputError(f"{path} is larger than {_MOST_BYTES >> 20} MiB.")
    return plain_text(content.decode(errors="replace"))
