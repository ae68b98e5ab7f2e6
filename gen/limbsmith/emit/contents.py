"""The C of a folder but its kernels. `gen` writes it, and `prove` renders it again to compare."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from limbsmith.emit.choices import parse_choices, with_choices
from limbsmith.emit.kernel_files.source import kernel_file_name
from limbsmith.emit.layers.curve import curve_layers
from limbsmith.emit.layers.eta import eta_layer
from limbsmith.emit.layers.field import common_layer, compiler_layer, field_layer
from limbsmith.emit.layers.gf import gf_layers
from limbsmith.emit.layers.hardened import hardened_layers, with_own_frames
from limbsmith.emit.layers.isogeny import isogeny_layers
from limbsmith.emit.layers.layer import Layer, joined, read_runtime
from limbsmith.emit.layers.ordinary import ordinary_layers
from limbsmith.emit.layers.protocols import protocol_layers
from limbsmith.emit.manifest import Manifest
from limbsmith.emit.selection import selected_contents
from limbsmith.emit.text import render
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.maths.divsteps import divsteps_cost, inverts_on_unit, unit_divsteps_cost
from limbsmith.maths.field import Field
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.spec.families import (
    ETA_FAMILIES,
    ISOGENY_FAMILIES,
    ORDINARY_FAMILIES,
    PAIRING_FAMILIES,
)
from limbsmith.version import VERSION


def _costs(manifest: Manifest) -> dict[str, float]:
    return {x.name: x.cost for x in manifest.kernels}


def _pairing(manifest: Manifest, field: Field, small: bool) -> Layer:
    assert manifest.pairing
    costs, bits = _costs(manifest), field.p.bit_length()
    costs["fp_inv"] = bits * costs["fp_mul"] if small else divsteps_cost(bits, manifest.target)
    if inverts_on_unit(field, manifest.target):
        costs["fp_inv"] = unit_divsteps_cost(bits, costs["fp_mul"])
    if manifest.target.has_unit:  # its sums of products are narrow
        costs |= {"fp_mul_wide": costs["fp_mul"], "fp_reduce": costs["fp_copy"]}
    return curve_layers(manifest.name, manifest.pairing, field, costs, small)


def _isogenies(manifest: Manifest, field: Field, small: bool) -> Layer:
    assert manifest.isogeny
    return isogeny_layers(manifest.name, manifest.isogeny, field, _costs(manifest), small)


def _key_agreement(manifest: Manifest, field: Field, small: bool) -> Layer:
    assert manifest.ordinary
    return ordinary_layers(manifest.name, manifest.ordinary, field, small)


def _hardening(manifest: Manifest, field: Field, _small: bool) -> Layer:
    return hardened_layers(manifest, field) if manifest.tailoring.hardened else joined([])


def _protocols(manifest: Manifest, field: Field, _small: bool) -> Layer:
    return protocol_layers(manifest, field)


def _randomness(manifest: Manifest, _field: Field, _small: bool) -> Layer:
    needed = manifest.tailoring.takes_randomness
    text = read_runtime("field", "random_declarations.h") if needed else ""
    return Layer(text, {}, {}).named(manifest.name)


def _eta_pairing(manifest: Manifest, _field: Field, _small: bool) -> Layer:
    assert manifest.eta
    return eta_layer(manifest, manifest.eta)


# What a whole folder of each family holds beyond its fields.
_FAMILY_LAYERS: Mapping[str, Sequence[Callable[[Manifest, Field, bool], Layer]]] = {
    **dict.fromkeys(PAIRING_FAMILIES, (_pairing, _randomness, _hardening, _protocols)),
    **dict.fromkeys(ISOGENY_FAMILIES, (_isogenies,)),
    **dict.fromkeys(ORDINARY_FAMILIES, (_key_agreement, _randomness, _hardening)),
    **dict.fromkeys(("binary", "ternary"), ()),
    **dict.fromkeys(ETA_FAMILIES, (_eta_pairing,)),
}


def _field_layers(manifest: Manifest, small: bool) -> dict[str, Layer]:
    """Return the layer of each field by its stem. Lanes belong to the field of single elements."""
    name, target = manifest.name, manifest.target
    if isinstance(field := manifest.field, GaloisField):
        compiler = compiler_layer(name, target.limits.section)
        return {"gf": joined([compiler, gf_layers(manifest, field, small)])}
    layers = {x.stem: field_layer(name, x, target, small) for x in manifest.fields}
    return layers | {"fp": joined([common_layer(name, target.limits.section), layers["fp"]])}


def c_contents(manifest: Manifest, introduction: Sequence[str] = ()) -> Layer:
    """Return every layer as one, with the public header first among its constants."""
    name, target, small = manifest.name, manifest.target, manifest.profile == "small"
    field, scalar_field = manifest.field, manifest.scalar_field
    layers = _field_layers(manifest, small)
    if manifest.structure or manifest.eta:
        # `prove` may have been given another prime, which has no such curve.
        own_field = replace(field, p=manifest.curve.p)
        makers = _FAMILY_LAYERS[manifest.curve.family]
        layers["structure"] = joined([make(manifest, own_field, small) for make in makers])
    header = render(
        "c/public.h.j2",
        name=name,
        NAME=name.upper(),
        version=VERSION,
        command=manifest.command if introduction else "",
        introduction=introduction,
        constant_time=manifest.constant_time,
        has_unit=target.has_unit,
        sysv=target.isa == "x86-64",
        field=field,
        scalar_field=scalar_field,
        scalar_kernel_file=scalar_field and kernel_file_name(name, scalar_field.stem, target),
        isogeny=manifest.isogeny,
        ordinary_family=manifest.ordinary and manifest.curve.family,
        fused=manifest.fused,
        fused_kernel_file=kernel_file_name(name, "fused", target),
        contracts=field_contracts,
        declarations={part: layer.declarations for part, layer in layers.items()},
    )
    whole = joined([Layer("", {}, {f"{name}.h": header}), *layers.values()])
    if manifest.tailoring.hardened:
        whole = with_own_frames(whole, name)
    if manifest.tailoring.choices:
        choices = parse_choices(manifest.tailoring.choices)
        constants = {file: with_choices(x, name, choices) for file, x in whole.constants.items()}
        whole = replace(whole, constants=constants)
    return selected_contents(manifest, whole) if manifest.left_out else whole
