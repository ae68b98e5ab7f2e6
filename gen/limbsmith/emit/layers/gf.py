"""The C of a binary or ternary field: single elements, lanes, batches and the self-test."""

from collections.abc import Mapping

from limbsmith.emit.layers.gf_self_test import field_answers
from limbsmith.emit.layers.layer import (
    Constant,
    Items,
    Layer,
    Macro,
    constant_files,
    copied,
    joined,
    read_runtime,
)
from limbsmith.emit.manifest import Manifest
from limbsmith.emit.text import render
from limbsmith.ir.gf_contracts import gf_contracts
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.maths.runtime_constants import table_slots

_FOR_EACH_LAYOUT = ("fq_internal.h", "fq_arithmetic.c")
# The word of CPUID that reports each extension, and its bits there. AVX2 needs AVX and OSXSAVE.
_CPUID: Mapping[str, Mapping[str, tuple[int, ...]]] = {
    "LEAF1_ECX": {"PCLMULQDQ": (1,), "AVX2": (27, 28)},
    "LEAF7_EBX": {"BMI1": (3,), "AVX2": (5,), "BMI2": (8,)},
    "LEAF7_ECX": {"VPCLMULQDQ": (10,)},
}


def named_for(layer: Layer, name: str, stem: str = "gf") -> Layer:
    """Give the stand-ins their names: fq is the field with this stem, and fqk its tower."""
    own = {x: x for x in ("gf", "gfv", "gfk", "gfvk")}
    return layer.named(name, fp="gf", fq=stem, fqk=f"{stem}k", **own)


def gf_layers(manifest: Manifest, field: GaloisField, small: bool) -> Layer:
    name, lanes = manifest.name, manifest.lanes_field
    code = copied("gf", ["gf_convert.c", "gf_batch.c", "lib_cpu.c", "lib_selftest.c"])
    code |= copied("field", ["fp_inv_batch.c"])
    if lanes:
        code |= copied("gf", ["gfv_lanes.h", "gfv_lanes.c"])
    declarations = render(
        "c/gf_declarations.j2",
        field=field,
        lanes=lanes,
        common=read_runtime("field", "lib_declarations.h"),
        contracts=gf_contracts(field).values(),
        kernel="LIB_KERNEL " * (manifest.target.isa == "x86-64"),
        aligned=field.simd != "none" or _is_carryless(manifest),
    )
    items = _constants(manifest, field, small)
    constants = constant_files("gf", "the field", None, items)
    constants |= constant_files("gf_test", "the field's self-test", None, field_answers(field))
    generic = Layer("", copied("gf", _FOR_EACH_LAYOUT), {})
    return joined(
        [
            named_for(Layer(declarations, code, constants), name),
            *(named_for(generic, name, x.stem) for x in manifest.fields),
        ]
    )


def needed_extensions(manifest: Manifest) -> list[str]:
    """Return what the kernels may use beyond the instructions of every x86-64 CPU."""
    assert manifest.gf
    target, carryless = manifest.target, _is_carryless(manifest)
    return [
        *["BMI1", "BMI2"] * (target.multiplier == "adx"),
        *["AVX2"] * (target.vectors == "avx2" and (manifest.gf.simd != "none" or carryless)),
        *["PCLMULQDQ"] * carryless,
        *(x.upper() for x in manifest.gf.features),
    ]


def _is_carryless(manifest: Manifest) -> bool:
    return manifest.field.p == 2 and manifest.target.carryless


def _constants(manifest: Manifest, field: GaloisField, small: bool) -> Items:
    needed = needed_extensions(manifest)
    masks = {
        word: sum(1 << bit for x in needed for bit in bits.get(x, ()))
        for word, bits in _CPUID.items()
    }
    remarks = {"LEAF1_ECX": f"The bits that CPUID must report: {', '.join(needed) or 'none'}."}
    doublings = (field.m - 1).bit_length() - 1
    items: Items = [
        *(Macro(f"LIB_NEEDS_{x}", f"{mask:#x}u", remarks.get(x, "")) for x, mask in masks.items()),
        Macro("GF_CHAIN_DOUBLINGS", doublings, "The bits of m - 1 below its highest."),
        Macro("GF_TABLE_SLOTS", table_slots(field, small), "Of a table on the stack."),
        Constant("gf", "gf_stored_one", [[1]], "The element 1."),
        *_layout(field),
    ]
    if lanes := manifest.lanes_field:
        remark = "From this many elements on, one pass over all lanes costs less than one by one."
        least = _least_lanes(manifest, lanes)
        items += [*_layout(lanes), Macro("GFV_LEAST_LANES", least, remark, overridable=True)]
    return items


def _layout(field: GaloisField) -> list[Macro]:
    stem, word = field.stem.upper(), field.word_bits
    unit = sum(1 << i for i in range(0, word, field.lane_bits))
    return [
        Macro(f"{stem}_PLANE_LIMBS", field.limbs // field.planes, "The limbs of one plane."),
        Macro(
            f"{stem}_UNIT_LIMBS",
            field.span if field.lanes > 1 else 1,
            "The limbs that hold a coefficient of x^0, and what each of them is in the element 1.",
        ),
        Macro(f"{stem}_UNIT", f"UINT{word}_C({unit:#x})"),
    ]


def _least_lanes(manifest: Manifest, lanes: GaloisField) -> int:
    """A full set of lanes is always used: that is what the vertical form asks for."""
    costs = {x.name: x.cost for x in manifest.kernels}
    return min(int(costs["gfv_mul"] / costs["gf_mul"]) + 1, lanes.lanes)
