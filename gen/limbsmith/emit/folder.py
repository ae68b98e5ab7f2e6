"""Every file of a generated folder, as bytes. Nothing here touches the disk."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from limbsmith.contest.kernel_set import KernelSet
from limbsmith.emit.contents import c_contents
from limbsmith.emit.fragments import fragments
from limbsmith.emit.kernel_files.source import kernel_files
from limbsmith.emit.kernel_sets import KernelSets, build_kernel_sets
from limbsmith.emit.manifest import (
    MANIFEST,
    KernelEntry,
    Manifest,
    has_scalar_field,
    manifest_text,
    sha256,
)
from limbsmith.emit.prose.gf import why_only_tested
from limbsmith.emit.prose.introduction import introduction
from limbsmith.emit.recipe import recipe
from limbsmith.emit.request import Request, kernel_request
from limbsmith.emit.selection import selected
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.maths.field import Field
from limbsmith.maths.isogeny.parameters import IsogenyParameters
from limbsmith.maths.ordinary.curve import OrdinaryCurve
from limbsmith.progress import Progress


@dataclass(frozen=True)
class Folder:
    manifest: Manifest
    files: Mapping[str, bytes]  # the manifest among them
    kernels: KernelSets  # all that were built, with those that --only leaves out


def with_resolved_names(request: Request) -> Request:
    """Check the names of --only against the header, before any time goes into kernels."""
    if not request.tailoring.only:
        return request
    outline = _outline(request)
    return replace(request, tailoring=selected(outline, c_contents(outline)).tailoring)


def _outline(request: Request) -> Manifest:
    """Return the manifest as far as it is known without kernels, which all cost the same here."""
    curve, bits = request.curve, request.target.word_bits
    layouts, order = request.gf_layouts, has_scalar_field(request.structure) and curve.r
    fields = layouts or (Field(curve.p, bits),)
    kernels = (field.own(x) for field in fields for x in field_contracts(field))
    return Manifest(
        name=request.name,
        target=request.target,
        options=request.options,
        curve=curve,
        field=fields[0],
        method="",
        command="",
        tailoring=request.tailoring,
        sources=(),
        files={},
        kernels=tuple(KernelEntry(x, "", 1, None, None, False) for x in kernels),
        scalar_field=Field(order, bits, stem="fr") if order else None,
        has_isogenies=isinstance(request.structure, IsogenyParameters),
        has_key_agreement=isinstance(request.structure, OrdinaryCurve),
        gf=request.gf,
        lanes_field=layouts[1] if layouts[1:] else None,
        has_eta=request.has_eta,
    )


def build_folder(request: Request, progress: Progress | None) -> Folder:
    return render_folder(request, build_kernel_sets(kernel_request(request), progress))


def render_folder(request: Request, built: KernelSets) -> Folder:
    name, again = request.name, recipe(request)
    kernels, scalar, kernel_sets = built.base, built.scalar, built.each
    manifest = replace(
        _outline(request),
        field=kernels.field,
        method=kernels.reduction,
        command=again.command,
        kernels=tuple(x for each in kernel_sets for x in _entries(each, request.proved)),
        scalar_field=scalar.field if scalar else None,
        scalar_method=scalar.reduction if scalar else None,
        fused=tuple(kernels.fused.file.contracts) if kernels.fused else (),
    )
    if request.tailoring.only:
        manifest = selected(manifest, c_contents(manifest))
        kernel_sets = tuple(x for x in built.without(manifest.left_out).each if x.public)
    paragraphs = introduction(manifest)
    contents = c_contents(manifest, paragraphs)
    texts = {**contents.code, **contents.constants, **again.files}
    why_not = why_only_tested(manifest) if request.gf and not request.provable else ""
    for each in kernel_sets:
        texts |= kernel_files(name, each, again.command, request.proved, why_not)

    sources = tuple(sorted(file for file in texts if file.endswith((".c", ".S"))))
    headers = sorted(file for file in texts if file.endswith(".h"))
    manifest = replace(manifest, sources=sources)
    texts |= fragments(manifest, headers, paragraphs)

    files = {file: texts[file].encode() for file in sorted(texts)}
    hashes = {file: sha256(content) for file, content in files.items()}
    manifest = replace(manifest, files=hashes)
    return Folder(manifest, files | {MANIFEST: manifest_text(manifest).encode()}, built)


def _entries(kernels: KernelSet, proved: bool) -> list[KernelEntry]:
    return [
        KernelEntry(
            kernels.field.own(kernel.contract.name),
            kernel.score.method,
            round(float(kernel.score.cost), 3),
            kernel.score.code_bytes,
            kernel.score.stack_bytes,
            proved and not kernels.file.driven,
        )
        for kernel in kernels.public
    ]
