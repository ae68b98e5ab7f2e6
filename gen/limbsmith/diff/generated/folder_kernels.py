"""Describes a generated folder's field kernels as any other subject, by their contracts."""

from collections.abc import Collection, Mapping
from pathlib import Path

from limbsmith.diff.encoding import Encoding, saturated
from limbsmith.diff.galois.folders import gf_kernel
from limbsmith.diff.subject import Function, Operand, Subject
from limbsmith.emit.kernel_files.source import kernel_file_name
from limbsmith.emit.manifest import Manifest
from limbsmith.ir.contract import Contract, Output, Parameter, SumOfProducts
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.maths.field import Field
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.verify.building.compiler import Compiler
from limbsmith.verify.gf.host import require_host, unemulated_features

_OPS: Mapping[SumOfProducts, str] = {
    ((1, ("a",)),): "convert",
    ((-1, ("a",)),): "neg",
    ((1, ("a",)), (1, ("b",))): "add",
    ((1, ("a",)), (-1, ("b",))): "sub",
    ((1, ("a", "b")),): "mul",
    ((1, ("a", "a")),): "sqr",
}


def _op(output: Output, p: int) -> str | None:
    """A lazy kernel's exact sum counts as a residue, without its constant multiple of p."""
    op = _OPS.get(tuple(term for term in output.value if term[1] or term[0] % p))
    if output.modulus not in (0, p):
        return None
    if op in ("mul", "sqr") and not output.modulus:
        return f"{op}_wide"
    return "half" if output.scale == 2 else op


def _encoding(parameter: Parameter, below: int, field: Field) -> Encoding:
    """A wide number is a product of two elements, so it has their factor twice."""
    factor = field.factor ** (parameter.limbs // field.limbs)
    return saturated(below, field.word_bits, parameter.limbs, factor)


def _function(symbol: str, contract: Contract, field: Field) -> Function | None:
    r, *inputs = contract.parameters
    shared = [x.name for x in inputs if contract.may_alias(r, x)]
    both = ["ab", "rab"][: 1 + bool(shared)] if len(inputs) == 2 else []
    aliasings = (*(f"r{name}" for name in shared), *both)
    if isinstance(field, GaloisField):
        return gf_kernel(symbol, contract, field, aliasings)
    if len(contract.outputs) != 1 or not (op := _op(contract.outputs[0], field.p)):
        return None
    return Function(
        symbol,
        op,
        field.p,
        inputs=tuple(_encoding(x, x.requires.below, field) for x in inputs if x.requires),
        result=_encoding(r, contract.outputs[0].ensures.below, field),
        arguments=tuple(Operand(x.name) for x in contract.parameters),
        aliasings=aliasings,
    )


def _of_field(manifest: Manifest, field: Field) -> dict[str, Function]:
    contracts = {field.own(name): x for name, x in field_contracts(field).items()}
    return {
        name: function
        for name, contract in contracts.items()
        if name not in manifest.left_out
        and (function := _function(f"{manifest.name}_{name}", contract, field))
    }


def described_kernels(manifest: Manifest) -> list[str]:
    """Return the names, without the prefix, of the kernels that an Op describes."""
    return [name for field in manifest.fields for name in _of_field(manifest, field)]


def kernel_subject(
    folder: Path, manifest: Manifest, names: Collection[str], compiler: Compiler
) -> Subject:
    """Its functions are in the order of `described_kernels`."""
    require_host(manifest)
    files, functions = list[Path](), list[Function]()
    for field in manifest.fields:
        if chosen := [y for x, y in _of_field(manifest, field).items() if x in names]:
            stems = (
                x.stem for x in manifest.kernel_files if x.field == field and x.stem != "fused"
            )
            files += (folder / kernel_file_name(manifest.name, x, manifest.target) for x in stems)
            functions += chosen
    avx = bool(unemulated_features(manifest))
    return Subject(tuple(files), manifest.target, tuple(functions), compiler, uses_avx=avx)
