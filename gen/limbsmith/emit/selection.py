"""--only: which functions a user named, and the folder that has only what they need."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from limbsmith.emit.layers.layer import Layer
from limbsmith.emit.manifest import Manifest
from limbsmith.emit.protocols import PROTOCOLS
from limbsmith.emit.pruning.items import items_of, public_functions
from limbsmith.emit.pruning.sources import Sources
from limbsmith.errors import InputError
from limbsmith.isa.dropin import CALLED
from limbsmith.spec.families import PAIRING_FAMILIES
from limbsmith.spec.wording import either, nearest, shown

_ALWAYS = "cpu_supported"  # a program has to ask it before it calls anything else


def _advice_on_protocols(present: Collection[str]) -> str:
    if not present:
        return "\n  Only --protocols adds hashes, signatures and the other protocols."
    absent = [x for x in PROTOCOLS if x not in present]
    return f"\n  --protocols did not add {either(absent)}." if absent else ""


def resolved_names(names: Iterable[str], known: Collection[str], manifest: Manifest) -> list[str]:
    """Return the names without the folder's prefix. Raises InputError for one that is unknown."""
    resolved = [x if x in known else x.removeprefix(f"{manifest.name}_") for x in names]
    for name in resolved or [""]:
        if name in manifest.left_out:
            only = ",".join(manifest.tailoring.only)
            raise InputError(f"{name} was left out of {manifest.name}, by --only {only}.")
        if name not in known:
            close = nearest(name, known)
            advice = f"Try {either(close)}." if close else "docs/c-api.md lists the functions."
            if "hardened" in name and not manifest.tailoring.hardened:
                advice += " Only --hardened adds the hardened functions."
            elif manifest.curve.family in PAIRING_FAMILIES:
                advice += _advice_on_protocols(manifest.tailoring.protocols)
            raise InputError(f"{manifest.name} has no function '{shown(name)}'.\n  {advice}")
    return resolved


def selected(manifest: Manifest, whole: Layer) -> Manifest:
    """Return the manifest with the functions and kernels that its --only leaves out."""
    prefix, texts = f"{manifest.name}_", {**whole.code, **whole.constants}
    public = public_functions(texts[f"{manifest.name}.h"], manifest.name)
    only = sorted(set(resolved_names(manifest.tailoring.only, public, manifest)))
    needed = Sources(texts).needed(prefix + x for x in (*only, _ALWAYS))
    # The drop-in unit's inversion lies in the file of its products.
    needed |= {f"{prefix}{x}_mul" for x in ("fp", "fr") if f"{prefix}{x}_invert" in needed}
    files = manifest.kernel_files if manifest.target.has_unit else []
    if needed.intersection(prefix + x for file in files if file.driven for x in file.contracts):
        needed |= {prefix + x for x in _under_the_driver(manifest)}
    names = dict.fromkeys((*public, *(x.name for x in manifest.kernels)))
    return replace(
        manifest,
        tailoring=replace(manifest.tailoring, only=tuple(only)),
        left_out=tuple(x for x in names if prefix + x not in needed),
    )


def _under_the_driver(manifest: Manifest) -> list[str]:
    """Return the kernels that the drop-in unit's driver calls, and one that keeps its file."""
    return [*CALLED.values(), "fp_mul"] if manifest.target.has_unit and manifest.fused else []


def selected_contents(manifest: Manifest, whole: Layer) -> Layer:
    name, texts = manifest.name, {**whole.code, **whole.constants}
    # The portable kernels include this file, and they are no part of `whole`.
    compiler = f"{name}_compiler.h"
    roots = [f"{name}_{x}" for x in (*manifest.tailoring.only, _ALWAYS)]
    roots += (f"{name}_{x}" for x in _under_the_driver(manifest) if x not in manifest.left_out)
    roots += (x.name for x in items_of(texts[compiler]) if x.name)
    kept = Sources(texts).pruned(roots, [compiler], f"{name.upper()}_UNUSED")
    return Layer(
        whole.declarations,
        {file: kept[file] for file in whole.code if file in kept},
        {file: kept[file] for file in whole.constants if file in kept},
    )


def selection_text(manifest: Manifest) -> str:
    """Say what a folder of --only holds. Empty for a whole folder."""
    if not (only := manifest.tailoring.only):
        return ""
    text = f"Only {', '.join(only)} and what {'they need' if only[1:] else 'it needs'} are here."
    if "selftest" in manifest.left_out:
        text += " The self-test is left out, as it calls most of the rest: add selftest to --only."
    return text
