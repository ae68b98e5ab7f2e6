"""Every file of a generated folder, as bytes. Nothing here touches the disk."""

from collections.abc import Mapping
from dataclasses import dataclass

from limbsmith.build import KernelSet
from limbsmith.emit.field_runtime import public_declarations, runtime_files
from limbsmith.emit.kernel_source import kernel_files
from limbsmith.emit.manifest import MANIFEST, KernelEntry, Manifest, manifest_text, sha256
from limbsmith.emit.request import Request, recipe
from limbsmith.emit.text import render
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.maths.field import Field
from limbsmith.spec.numbers import describe_prime
from limbsmith.spec.target import Target
from limbsmith.version import VERSION


@dataclass(frozen=True)
class Folder:
    manifest: Manifest
    files: Mapping[str, bytes]  # the manifest among them


def render_folder(request: Request, kernels: KernelSet) -> Folder:
    name, field, target = request.name, kernels.field, request.target
    again = recipe(request)
    texts = {
        **kernel_files(name, kernels, again.command, request.proved),
        **runtime_files(name, field, target, small=request.options.profile == "small"),
        **again.files,
    }
    sources = tuple(sorted(file for file in texts if file.endswith((".c", ".S"))))
    has_assembly = any(source.endswith(".S") for source in sources)
    values = {
        **_header_values(name, field, target),
        "command": again.command,
        "introduction": _introduction(request),
        "sources": sources,
        "has_assembly": has_assembly,
        "source_patterns": "*.c *.S" if has_assembly else "*.c",
        "compiler": _compiler(target),
    }
    for file, template in {
        f"{name}.h": "c/public.h.j2",
        f"{name}.mk": "folder/fragment.mk.j2",
        f"{name}.cmake": "folder/fragment.cmake.j2",
        "README.md": "folder/README.md.j2",
        "LICENSE": "folder/LICENSE.j2",
    }.items():
        texts[file] = render(template, **values)

    files = {file: texts[file].encode() for file in sorted(texts)}
    manifest = Manifest(
        name=name,
        target=target,
        options=request.options,
        curve=request.curve,
        field=field,
        method=kernels.reduction,
        command=again.command,
        sources=sources,
        files={file: sha256(content) for file, content in files.items()},
        kernels=tuple(
            KernelEntry(
                kernel.contract.name,
                kernel.score.method,
                round(float(kernel.score.cost), 3),
                kernel.score.code_bytes,
                kernel.score.stack_bytes,
                request.proved,
            )
            for kernel in kernels.kernels
        ),
    )
    return Folder(manifest, files | {MANIFEST: manifest_text(manifest).encode()})


def _introduction(request: Request) -> list[str]:
    curve, target = request.curve, request.target
    paragraphs = [
        f"Constant-time arithmetic modulo the {curve.p.bit_length()}-bit prime",
        f"p = {describe_prime(curve.p)}",
        curve.note and f"{curve.id}: {curve.note}",
        curve.caution and f"Caution: {curve.caution}",
        f"For {target.id}: {target.description}. Profile: {request.options.profile}.",
        "Enable the FPU before calling anything here: the kernels keep values in its registers."
        * target.uses_fpu,
        "The kernels are proved for all inputs; `limbsmith prove` proves them again."
        if request.proved
        else "The kernels are not proved.",
    ]
    return [paragraph for paragraph in paragraphs if paragraph]


def stating_files(name: str, field: Field, target: Target, small: bool) -> dict[str, str]:
    """Return the C files that state the field's types and constants, but for their comments."""
    values = _header_values(name, field, target)
    runtime = runtime_files(name, field, target, small)
    stating = (f"{name}_compiler.h", f"{name}_fp_constants.h", f"{name}_fp_constants.c")
    header = render("c/public.h.j2", command="", introduction=[], **values)
    return {f"{name}.h": header} | {file: runtime[file] for file in stating}


def _header_values(name: str, field: Field, target: Target) -> dict[str, object]:
    bits = field.p.bit_length()
    return {
        "name": name,
        "NAME": name.upper(),
        "version": VERSION,
        "functions": public_declarations(name),
        "contracts": field_contracts(field).values(),
        "sysv": target.isa == "x86-64",
        "field": field,
        "bits": bits,
        "factor_bits": field.factor.bit_length() - 1,
        "lazy_bound": 2 if field.lazy else 1,
        "headroom_bits": field.limbs * field.word_bits - bits,
    }


def _compiler(target: Target) -> str:
    if not target.cpu:
        return "cc"
    return f"arm-none-eabi-gcc -mcpu={target.cpu} {'-marm' if target.isa == 'arm' else '-mthumb'}"
