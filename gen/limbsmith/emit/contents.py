"""The C of a folder but its kernels. `gen` writes it, and `prove` renders it again to compare."""

from collections.abc import Sequence
from dataclasses import replace

from limbsmith.emit.choices import parse_choices, with_choices
from limbsmith.emit.curve_layers import curve_layers
from limbsmith.emit.field_runtime import common_layer, field_layer
from limbsmith.emit.hardened_layers import hardened_layers, with_own_frames
from limbsmith.emit.isogeny_layers import isogeny_layers
from limbsmith.emit.kernel_source import kernel_file_name
from limbsmith.emit.layer import Layer, joined
from limbsmith.emit.manifest import Manifest
from limbsmith.emit.ordinary_layers import ordinary_layers
from limbsmith.emit.selection import selected_contents
from limbsmith.emit.text import render
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.maths.divsteps import divsteps_cost
from limbsmith.version import VERSION


def c_contents(manifest: Manifest, introduction: Sequence[str] = ()) -> Layer:
    """Return every layer as one, with the public header first among its constants."""
    name, target, small = manifest.name, manifest.target, manifest.profile == "small"
    field, scalar_field, curve = manifest.field, manifest.scalar_field, manifest.pairing
    common = common_layer(name, target.limits.section)
    layers = {"fp": joined([common, field_layer(name, field, target, small)])}
    costs = {x.name: x.cost for x in manifest.kernels}
    # `prove` may have been given another prime, which has no such curve.
    own_field = replace(field, p=manifest.curve.p)
    if manifest.isogeny:
        layers["structure"] = isogeny_layers(name, manifest.isogeny, own_field, costs, small)
    if manifest.ordinary:
        layers["structure"] = ordinary_layers(name, manifest.ordinary, own_field, small)
        if scalar_field:
            layers = {"fr": field_layer(name, scalar_field, target, small), **layers}
    if scalar_field and curve:
        bits = curve.p.bit_length()
        costs["fp_inv"] = bits * costs["fp_mul"] if small else divsteps_cost(bits, target)
        layers["fr"] = field_layer(name, scalar_field, target, small)
        layers["structure"] = curve_layers(name, curve, own_field, costs, small)
    if manifest.tailoring.hardened and (manifest.pairing or manifest.ordinary):
        layers["structure"] = joined([layers["structure"], hardened_layers(manifest, own_field)])
    header = render(
        "c/public.h.j2",
        name=name,
        NAME=name.upper(),
        version=VERSION,
        command=manifest.command if introduction else "",
        introduction=introduction,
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
