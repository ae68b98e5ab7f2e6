"""Prices code that uses vectors, by whichever part of a Skylake core it keeps busiest.

The core looks about a hundred instructions ahead, so each such stretch is priced alone.
"""

from collections.abc import Sequence

from limbsmith.isa.base import Instruction, MachineIsa, Memory, Pooled

_STRETCH = 96
_ISSUED, _VECTOR_PORTS, _SHIFT_PORTS, _LOAD_PORTS = 4, 3, 2, 2
_CACHED_INSTRUCTIONS = 1200  # a longer routine is decoded afresh on every call
_DECODED_BYTES = 15  # in a cycle
_IMPERFECTION = 0.12  # of the time to issue, since the ports are never shared perfectly
_CALL_SLOTS = 4


def vector_cost(code: Sequence[Instruction], isa: MachineIsa) -> float:
    real = [x for x in code if x.form.timing != "none"]
    decoded = len(real) > _CACHED_INSTRUCTIONS
    stretches = (real[i : i + _STRETCH] for i in range(0, len(real), _STRETCH))
    return round(sum(_cycles(x, sum(map(isa.size, x)) if decoded else 0) for x in stretches), 2)


def _cycles(code: Sequence[Instruction], decoded_bytes: int) -> float:
    kinds = [x.form.timing for x in code]
    loading = [x.form.timing for x in code if not {Memory, Pooled}.isdisjoint(map(type, x.inputs))]
    shuffles = kinds.count("shuffle") + kinds.count("broadcast") - loading.count("broadcast")
    shifts = kinds.count("shift")
    issue = (len(code) + _CALL_SLOTS * (kinds.count("call") + kinds.count("jump"))) / _ISSUED
    return _IMPERFECTION * issue + max(
        issue,
        (kinds.count("vector") + shifts + shuffles) / _VECTOR_PORTS,
        shifts / _SHIFT_PORTS,
        shuffles,
        kinds.count("multiply") + kinds.count("multiply_long"),
        len(loading) / _LOAD_PORTS,
        kinds.count("store"),
        decoded_bytes / _DECODED_BYTES,
    )
