"""How deep each hardened function's calls go, from which it reckons how much stack to wipe.

Counts of elements are those of the runtime's locals along a chain of calls, in elements of Fp.
runtime/hardened/lib_hardened.h adds what a compiler may take beyond them. `check` fails if a
secret is left behind, so it shows when one of these has fallen behind the C.
"""

from typing import NamedTuple

from limbsmith.emit.layers.layer import Items, Macro
from limbsmith.emit.manifest import Manifest
from limbsmith.maths.divsteps import inverts_on_unit
from limbsmith.maths.field import Field
from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.maths.runtime_constants import runtime_constants

_DIVSTEP_ELEMENTS = 10
_UNIT_INVERSION_ELEMENTS = 7  # beyond the stack of fp_mul
_FRAMES_IN_A_PROGRAM = 3 * 32  # bytes reckoned for the C that the drop-in unit's driver replaces
_MOST_PRODUCTS = 1024  # of two limbs in one function: a longer kernel calls routines
_EXACT_SUM_BITS = 4  # with less headroom, no sum is reduced through a copy


class _Worker(NamedTuple):
    elements: int  # down to a kernel of Fp
    frames: int
    fused: tuple[str, ...] = ()  # how the names of the fused kernels that it calls begin
    above_fused: int = 0  # elements down to one of those
    above_fp6: int = 0  # and down to fp6_mul, which only the drop-in unit fuses


def _ladder(degree: int, product: int, inversion: int) -> int:
    """Under the point, its factor and the two scalars lie both first steps, or the inversion."""
    return 4 * degree + 2 + max(14 * degree + product, inversion + degree - 1)


def _pairing_workers(
    curve: PairingCurve, field: Field, small: bool, inversion: int
) -> dict[str, _Worker]:
    plain = curve.beta == -1 and field.headroom_bits < _EXACT_SUM_BITS
    fp2_mul = 6 if plain else 12
    fp12_mul = (12 if small else 52) + fp2_mul
    # Two elements of Fp12 lie over each product, and an inversion has less above it.
    towers = max(25 + fp12_mul, 34 + inversion)
    return {
        "G1_LADDER": _Worker(_ladder(1, 0, inversion), 8, ("g1_co_z",), 20),
        "G2_LADDER": _Worker(_ladder(2, fp2_mul, inversion), 10, ("fp2_", "g2_co_z"), 38),
        "GT_LADDER": _Worker(towers + 1, 8, ("fp2_", "fp12_"), 25, 31),
        "PAIRING": _Worker(towers + 4 * (not small), 12, ("",), 30, 34),
    }


def _workers(manifest: Manifest, field: Field) -> dict[str, _Worker]:
    small = manifest.profile == "small"
    inversion = runtime_constants(field, small).chain_slots if small else _DIVSTEP_ELEMENTS
    if inverts_on_unit(field, manifest.target):
        inversion = _UNIT_INVERSION_ELEMENTS
    if manifest.pairing:
        return _pairing_workers(manifest.pairing, field, small, inversion)
    if manifest.scalar_field:
        ladder = _ladder(1, 1, inversion)
        point, ecdh = _Worker(ladder, 8, ("",), 20), _Worker(ladder + 6, 11, ("",), 26)
        return {"POINT_LADDER": point, "ECDH": ecdh}
    copy_of_u = "ladder_two_steps" in manifest.fused
    return {"XDH": _Worker(5 + max(9, inversion), 8, ("",), 11 + copy_of_u)}


def wipe_items(manifest: Manifest, field: Field) -> Items:
    size = field.limbs * field.word_bits // 8
    stacks = {x.name: x.stack_bytes or 0 for x in manifest.kernels}
    kernel = max(stack for name, stack in stacks.items() if name.startswith("fp_"))
    portable = manifest.target.isa == "c"
    values = min(field.limbs**2, _MOST_PRODUCTS) + 4 * field.limbs
    items: Items = [
        Macro(
            "LIB_SNUG_FRAMES",
            int(manifest.profile == "small" and not portable),
            "What lib_hardened.h reckons each wipe from.",
        ),
        Macro("LIB_KERNEL_VALUES", values if portable else 0),
    ]
    for stem, worker in _workers(manifest, field).items():
        # A build may leave the fused kernels out, so the deeper of the two ways counts.
        fused = [stacks[x] for x in manifest.fused if x.startswith(worker.fused)]
        deepest = max((worker.above_fused * size + x for x in fused), default=0)
        if worker.above_fp6 and "fp6_mul" in manifest.fused:
            deepest = max(deepest, worker.above_fp6 * size + stacks["fp6_mul"])
            deepest -= _FRAMES_IN_A_PROGRAM
        items += [
            Macro(f"LIB_{stem}_LOCALS", worker.elements * size),
            Macro(f"LIB_{stem}_FRAMES", worker.frames),
            Macro(f"LIB_{stem}_KERNEL", max(kernel, deepest - worker.elements * size)),
        ]
    return items
