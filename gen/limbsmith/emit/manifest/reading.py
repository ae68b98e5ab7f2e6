"""Reads manifest.json, and refuses one that is damaged or does not agree with itself."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import TypeVar

from limbsmith.build import Options
from limbsmith.emit.gf_options import parse_gf_choice
from limbsmith.emit.manifest.gf_layouts import gf_layout_from
from limbsmith.emit.manifest.hashes import SEAL, seal, sha256
from limbsmith.emit.manifest.record import KernelEntry, Manifest, has_scalar_field
from limbsmith.emit.manifest.writing import FORMAT, GENERATOR, MANIFEST, layout_data, structure_data
from limbsmith.emit.options import parse_options
from limbsmith.emit.tailoring import tailoring_from_data
from limbsmith.errors import InputError
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.ir.fused_contracts import fusable
from limbsmith.maths.field import Field
from limbsmith.spec.curves import curve_from_data
from limbsmith.spec.families import ETA_FAMILIES, ISOGENY_FAMILIES, ORDINARY_FAMILIES
from limbsmith.spec.names import check_name
from limbsmith.spec.targets import target_from_data
from limbsmith.spec.wording import either
from limbsmith.version import VERSION

_MOST_BYTES = 1 << 22
_LEAST_COST, _MOST_COST = 1e-9, 1e18  # so that sums and ratios of costs stay finite
# No separator, so that a name stays in the folder; no leading dash, so that it is no option.
_FILE_NAME = re.compile(r"\w[\w.-]*", re.ASCII)
_SHA256 = re.compile(r"[0-9a-f]{64}")

T = TypeVar("T")


def read_manifest(folder: Path) -> Manifest:
    """Read a generated folder's manifest. Raises InputError if it is missing or cannot be used."""
    data = _load(folder)
    try:
        return _from_data(data)
    except (InputError, ValueError) as error:
        raise _damaged(folder, error) from error


def read_hashes(folder: Path) -> dict[str, str]:
    """Return the SHA-256 that each file had when limbsmith wrote it.

    The manifest's own is empty if it has been edited, so that it matches no file.
    """
    data = _load(folder)
    try:
        intact = data.get(SEAL) == seal(data)
        return _hashes(data) | {
            MANIFEST: sha256((folder / MANIFEST).read_bytes()) if intact else ""
        }
    except ValueError as error:
        raise _damaged(folder, error) from error


def _damaged(folder: Path, reason: object) -> InputError:
    return InputError(
        f"{folder / MANIFEST} is damaged: {str(reason).rstrip('.')}.\n"
        "  Restore it, or make the folder again with `limbsmith gen --force`."
    )


def _load(folder: Path) -> dict[str, object]:
    path = folder / MANIFEST
    try:
        if not folder.is_dir():
            problem = "is not a folder" if folder.exists() else "does not exist"
            raise InputError(f"{folder} {problem}. Name a folder that `limbsmith gen` wrote.")
        if not path.is_file():
            inner = sorted(str(x.parent) for x in folder.glob(f"*/{MANIFEST}"))
            raise InputError(
                f"{folder} has no {MANIFEST}, so `limbsmith gen` did not write it."
                + (f"\n  Did you mean {either(inner[:3])}?" if inner else "")
            )
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    if len(content) > _MOST_BYTES:
        raise _damaged(folder, f"it is larger than {_MOST_BYTES >> 20} MiB")
    try:
        data: object = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise _damaged(folder, f"it is not JSON ({error})") from error
    if not isinstance(data, dict) or data.get("generator") != GENERATOR:
        raise InputError(f"{path} was not written by limbsmith.")
    written = data.get("format")
    if type(written) is int and written > FORMAT:
        raise InputError(
            f"{path} has format {written}, but limbsmith {VERSION} reads format {FORMAT}.\n"
            "  Upgrade limbsmith."
        )
    if written != FORMAT:
        raise _damaged(folder, f"`format` is not {FORMAT}")
    return data


def _optional(data: object, key: str, kind: type[T]) -> T | None:
    if not isinstance(data, dict) or key not in data:
        raise ValueError(f"`{key}` is missing")
    value = data[key]
    if kind is float and type(value) is int and value.bit_length() < 64:
        value = float(value)
    if value is not None and type(value) is not kind:
        raise ValueError(f"`{key}` has the wrong type")
    return value


def _required(data: object, key: str, kind: type[T]) -> T:
    value = _optional(data, key, kind)
    if value is None:
        raise ValueError(f"`{key}` is null")
    return value


def _file_name(name: object) -> str:
    if not isinstance(name, str) or not _FILE_NAME.fullmatch(name):
        raise ValueError(f"{name!r} is not the name of a file in the folder")
    return name


def _hashes(data: object) -> dict[str, str]:
    files = _required(data, "files", dict)
    for name, digest in files.items():
        if not isinstance(digest, str) or not _SHA256.fullmatch(digest):
            raise ValueError(f"the hash of {name!r} is not a SHA-256")
    return {_file_name(name): digest for name, digest in files.items()}


def _kernel(data: object) -> KernelEntry:
    return KernelEntry(
        _required(data, "name", str),
        _required(data, "algorithm", str),
        _required(data, "cost", float),
        _optional(data, "code_bytes", int),
        _optional(data, "stack_bytes", int),
        _required(data, "proved", bool),
    )


def _with_left_out(manifest: Manifest, data: Mapping[str, object]) -> Manifest:
    if "left_out" not in data:
        return manifest
    names = tuple(_required(data, "left_out", list))
    if not manifest.tailoring.only or not all(isinstance(x, str) for x in names):
        raise ValueError("`left_out` is not a list of the functions that `only` leaves out")
    kernels = map(_kernel, _required(data, "left_out_kernels", list))
    return replace(manifest, left_out=names, kernels=(*manifest.kernels, *kernels))


def _is_montgomery(data: object, key: str) -> bool:
    return _optional(_required(data, key, dict), "montgomery_factor", str) is not None


def _with_scalar_field(manifest: Manifest, data: Mapping[str, object]) -> Manifest:
    if manifest.curve.r is None:
        raise ValueError("there is a `scalar_field`, but `spec` is no BN or BLS12 curve")
    montgomery = _is_montgomery(data, "scalar_field")
    return replace(
        manifest,
        scalar_field=Field(manifest.curve.r, manifest.target.word_bits, montgomery, "fr"),
        scalar_method=_required(data, "scalar_reduction_method", str),
    )


def _with_gf(manifest: Manifest, data: Mapping[str, object]) -> Manifest:
    curve, target = manifest.curve, manifest.target
    simd, multiplication = (_required(data, key, str) for key in ("simd", "multiplication"))
    features = list(map(str, _required(data, "features", list)))
    choice = parse_gf_choice(curve, target, simd, multiplication, features)
    assert choice
    has_eta, has_lanes = _required(data, "eta_pairing", bool), choice.simd == "vertical"
    if has_eta and curve.family not in ETA_FAMILIES:
        raise ValueError("there is an `eta_pairing`, but the family of `spec` has none")
    field = gf_layout_from(data, "field", curve, target, choice)
    lanes = gf_layout_from(data, "lanes_field", curve, target, choice) if has_lanes else None
    return replace(manifest, gf=choice, field=field, lanes_field=lanes, has_eta=has_eta)


def _with_structure(manifest: Manifest, data: Mapping[str, object]) -> Manifest:
    if manifest.gf:
        _check_costs(manifest, (x.own(y) for x in manifest.fields for y in field_contracts(x)))
        return manifest
    if manifest.curve.family in ORDINARY_FAMILIES:
        manifest = replace(manifest, has_key_agreement="key_agreement" in data)
        if ("scalar_field" in data) != has_scalar_field(manifest.structure):
            raise ValueError("`scalar_field` does not agree with `key_agreement` and `spec`")
    if "scalar_field" in data:
        manifest = _with_scalar_field(manifest, data)
    elif "isogenies" in data:
        if manifest.curve.family not in ISOGENY_FAMILIES:
            raise ValueError("there are `isogenies`, but the family of `spec` has none")
        manifest = replace(manifest, has_isogenies=True)
    if not (structure := manifest.structure):
        return manifest
    data = {"fused": [], **data}  # a manifest without the key has no fused file
    manifest = replace(manifest, fused=tuple(_required(data, "fused", list)))
    known = fusable(structure, manifest.target.has_unit)
    if manifest.fused != tuple(x for x in known if x in manifest.fused):
        raise ValueError("`fused` is not a list of fused kernels, in their order")
    if manifest.fused and manifest.target.isa == "c":
        raise ValueError("`fused` names kernels, but portable C has none")
    for key, value in structure_data(manifest).items():
        if data.get(key) != value:
            raise ValueError(f"`{key}` does not agree with `spec` and `resolved_target`")
    _check_costs(manifest, (*field_contracts(manifest.field), *manifest.fused))
    return manifest


def _check_costs(manifest: Manifest, needed: Iterable[str]) -> None:
    """The costs chose the runtime's methods, and `prove` chooses again by them."""
    costs = {kernel.name: kernel.cost for kernel in manifest.kernels}
    for name in (*needed, *costs):
        if not _LEAST_COST <= costs.get(name, 0) <= _MOST_COST:
            raise ValueError(f"`kernels` gives {name} no positive cost of a plausible size")


def _from_data(data: Mapping[str, object]) -> Manifest:
    name = _required(data, "name", str)
    check_name(name)
    target = target_from_data(_required(data, "resolved_target", dict), "`resolved_target`")
    curve = curve_from_data(_required(data, "spec", dict), _required(data, "id", str), "`spec`")
    tailoring = tailoring_from_data(data.get("tailoring", {}))
    target = tailoring.limit(target)
    field = Field(curve.p, target.word_bits, not curve.m and _is_montgomery(data, "field"))
    manifest = Manifest(
        name=name,
        target=target,
        options=parse_options(*(_required(data, key, str) for key in asdict(Options()))),
        curve=curve,
        field=field,
        method=_required(data, "reduction_method", str),
        command=_required(data, "command", str),
        sources=tuple(map(_file_name, _required(data, "sources", list))),
        files=_hashes(data),
        kernels=tuple(map(_kernel, _required(data, "kernels", list))),
        version=_required(data, "version", str),
        tailoring=tailoring,
    )
    manifest = _with_gf(manifest, data) if curve.m else manifest
    if (
        data["field"] != layout_data(manifest.field, "p")
        or _required(data, "target", str) != target.id
    ):
        raise ValueError("`field` and `target` do not agree with `spec` and `resolved_target`")
    manifest = _with_left_out(manifest, data)
    if _required(data, "proved", bool) != manifest.proved:
        raise ValueError("`proved` does not agree with `kernels`")
    if not manifest.sources:
        raise ValueError("`sources` is empty")
    return _with_structure(manifest, data)
