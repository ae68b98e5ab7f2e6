"""Every file of a generated folder, as bytes. Nothing here touches the disk."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from limbsmith.build import KernelSet
from limbsmith.emit.contents import c_contents
from limbsmith.emit.fragments import fragments
from limbsmith.emit.introduction import introduction
from limbsmith.emit.kernel_source import kernel_files
from limbsmith.emit.manifest import MANIFEST, KernelEntry, Manifest, manifest_text, sha256
from limbsmith.emit.request import Request, recipe
from limbsmith.maths.isogeny_parameters import IsogenyParameters
from limbsmith.maths.ordinary_curve import OrdinaryCurve
from limbsmith.spec.target import Target
from limbsmith.version import VERSION


@dataclass(frozen=True)
class Folder:
    manifest: Manifest
    files: Mapping[str, bytes]  # the manifest among them


def render_folder(request: Request, kernels: KernelSet, scalar: KernelSet | None) -> Folder:
    """With the kernels of a scalar field, the folder holds the whole curve."""
    name, target, again = request.name, request.target, recipe(request)
    kernel_sets = [x for x in (kernels, scalar, kernels.fused) if x]
    manifest = Manifest(
        name=name,
        target=target,
        options=request.options,
        curve=request.curve,
        field=kernels.field,
        method=kernels.reduction,
        command=again.command,
        tailoring=request.tailoring,
        sources=(),
        files={},
        kernels=tuple(x for each in kernel_sets for x in _entries(each, request.proved)),
        scalar_field=scalar.field if scalar else None,
        scalar_method=scalar.reduction if scalar else None,
        fused=tuple(kernels.fused.file.contracts) if kernels.fused else (),
        has_isogenies=isinstance(request.structure, IsogenyParameters),
        has_key_agreement=isinstance(request.structure, OrdinaryCurve),
    )
    paragraphs = introduction(manifest)
    contents = c_contents(manifest, paragraphs)
    texts = {**contents.code, **contents.constants, **again.files}
    for each in kernel_sets:
        texts |= kernel_files(name, each, again.command, request.proved)

    sources = tuple(sorted(file for file in texts if file.endswith((".c", ".S"))))
    has_assembly = any(source.endswith(".S") for source in sources)
    values = {
        "name": name,
        "NAME": name.upper(),
        "version": VERSION,
        "field": kernels.field,
        "has_curve": manifest.pairing is not None,
        "ordinary": manifest.ordinary,
        "isogeny": manifest.isogeny,
        "fused": manifest.fused,
        "command": again.command,
        "introduction": paragraphs,
        "target": target,
        "sources": sources,
        "headers": sorted(file for file in texts if file.endswith(".h")),
        "has_assembly": has_assembly,
        "source_patterns": "*.c *.S" if has_assembly else "*.c",
        "compiler": _compiler(target),
    }
    texts |= fragments(name, **values)

    files = {file: texts[file].encode() for file in sorted(texts)}
    hashes = {file: sha256(content) for file, content in files.items()}
    manifest = replace(manifest, sources=sources, files=hashes)
    return Folder(manifest, files | {MANIFEST: manifest_text(manifest).encode()})


def _entries(kernels: KernelSet, proved: bool) -> list[KernelEntry]:
    return [
        KernelEntry(
            kernels.field.own(kernel.contract.name),
            kernel.score.method,
            round(float(kernel.score.cost), 3),
            kernel.score.code_bytes,
            kernel.score.stack_bytes,
            proved,
        )
        for kernel in kernels.kernels
    ]


def _compiler(target: Target) -> str:
    if not target.cpu:
        return "cc"
    return f"arm-none-eabi-gcc -mcpu={target.cpu} {'-marm' if target.isa == 'arm' else '-mthumb'}"
