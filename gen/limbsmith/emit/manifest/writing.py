"""A manifest as the JSON of manifest.json."""

import json
from dataclasses import asdict

from limbsmith.emit.manifest.gf_layouts import gf_layout
from limbsmith.emit.manifest.hashes import SEAL, seal
from limbsmith.emit.manifest.record import Manifest
from limbsmith.emit.tailoring import tailoring_to_data
from limbsmith.kernels.gf.choice import GfChoice
from limbsmith.maths.field import Field
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.spec.curves import curve_to_data
from limbsmith.spec.targets import target_to_data

MANIFEST = "manifest.json"
FORMAT = 1

GENERATOR = "limbsmith"


def manifest_text(manifest: Manifest) -> str:
    data = manifest_to_data(manifest)
    return json.dumps(data | {SEAL: seal(data)}, indent=2) + "\n"


def manifest_to_data(manifest: Manifest) -> dict[str, object]:
    """Return the manifest as JSON data. Large numbers are hex strings, which no reader rounds."""
    return {
        "format": FORMAT,
        "generator": GENERATOR,
        "version": manifest.version,
        "name": manifest.name,
        "target": manifest.target.id,
        **asdict(manifest.options),
        "tailoring": tailoring_to_data(manifest.tailoring),
        "reduction_method": manifest.method,
        "proved": manifest.proved,
        "command": manifest.command,
        "id": manifest.curve.id,
        "spec": curve_to_data(manifest.curve),
        "field": layout_data(manifest.field, "p"),
        **structure_data(manifest),
        "resolved_target": target_to_data(manifest.target),
        "sources": list(manifest.sources),
        "files": dict(manifest.files),
        "cost_unit": manifest.target.timing.unit,
        "kernels": _kernels_data(manifest, left_out=False),
        **_left_out_data(manifest),
    }


def _assurance(proved: bool) -> str:
    return "proved" if proved else "tested"


def _kernels_data(manifest: Manifest, left_out: bool) -> list[dict[str, object]]:
    labelled = manifest.gf or manifest.target.has_unit
    programs = manifest.target.has_unit and manifest.met_the_prover
    unproved = "program proved, driver tested" if programs else "tested"
    return [
        asdict(x) | ({"assurance": "proved" if x.proved else unproved} if labelled else {})
        for x in manifest.kernels
        if (x.name in manifest.left_out) == left_out
    ]


def _left_out_data(manifest: Manifest) -> dict[str, object]:
    kernels = _kernels_data(manifest, left_out=True)
    data: dict[str, object] = {"left_out": list(manifest.left_out), "left_out_kernels": kernels}
    return data if manifest.left_out else {}


def layout_data(field: Field, modulus: str) -> dict[str, object]:
    if isinstance(field, GaloisField):
        return gf_layout(field)
    return {
        modulus: hex(field.p),
        "bits": field.p.bit_length(),
        "bytes": field.bytes,
        "limb_bits": field.word_bits,
        "limbs": field.limbs,
        "montgomery_factor": hex(field.factor) if field.montgomery else None,
        "range": f"[0, {modulus})",
        "lazy_range": f"[0, {'2' * field.lazy}{modulus})",
    }


def _gf_data(manifest: Manifest, choice: GfChoice) -> dict[str, object]:
    return {
        **({"lanes_field": gf_layout(manifest.lanes_field)} if manifest.lanes_field else {}),
        "simd": choice.simd,
        "multiplication": choice.multiplication,
        "features": list(choice.features),
        "eta_pairing": manifest.has_eta,
        "constant_time": manifest.constant_time,
        "assurance": {"kernels": _assurance(manifest.proved), "runtime": "tested"},
        **({"caution": manifest.caution} if manifest.caution else {}),
    }


def structure_data(manifest: Manifest) -> dict[str, object]:
    if manifest.gf:
        return _gf_data(manifest, manifest.gf)
    if manifest.has_isogenies:
        return {"isogenies": True, "fused": list(manifest.fused)}
    data: dict[str, object] = {"key_agreement": True} if manifest.has_key_agreement else {}
    if manifest.scalar_field:
        data["scalar_field"] = layout_data(manifest.scalar_field, "r")
        data["scalar_reduction_method"] = manifest.scalar_method
    if manifest.pairing:
        data["pairing_power"] = hex(manifest.pairing.pairing_power)
    return data and data | {"fused": list(manifest.fused)}
