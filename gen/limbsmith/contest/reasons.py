"""What was chosen and why, a sentence each."""

from collections.abc import Iterator

from limbsmith.contest.kernel_set import KernelSet
from limbsmith.kernels.reduction import Method
from limbsmith.maths.gf.layout import GaloisField


def field_reasons(
    built: KernelSet, small: bool, method: Method, rivals: list[Method]
) -> tuple[str, ...]:
    field, product = built.field, built.kernels[0]
    headroom = "sums may stay unreduced" if field.lazy else "the lazy kernels reduce"
    aim = "smallest, for its speed," if small else "cheapest"
    name, tried = field.own(product.contract.name), len(product.candidates)
    beaten = " and ".join(x.name.capitalize() for x in rivals if x is not method)
    why = f"it gives a better {name} here than {beaten}" if beaten else "it was asked for"
    reasons = [
        f"{method.name.capitalize()} reduction, because {why}.",
        f"{'Montgomery' if field.montgomery else 'Plain'} form in {field.limbs} x "
        f"{field.word_bits} bits, with {field.headroom_bits} to spare, so {headroom}.",
        f"{name}: {product.score.method}"
        + (f" (the {aim} of {tried} candidates)." if tried > 1 else "."),
    ]
    if built.helpers:
        reasons.append("Kernels share unrolled blocks to save code; --unroll full avoids calls.")
    return tuple(reasons)


def fusion_reasons(fused: KernelSet, candidates: tuple[str, ...]) -> Iterator[str]:
    names, budget = fused.file.contracts, fused.target.fused_budget
    size = sum(x.lowered.own_bytes for x in (*fused.kernels, *fused.helpers))
    if names:
        blocks = f" with the {len(fused.helpers)} blocks that they share" * bool(fused.helpers)
        yield f"Fused, in {size:,} bytes{blocks}: {', '.join(names)}."
    if left_out := ", ".join(name for name in candidates if name not in names):
        yield f"Left in C, where fusing does not pay within {budget:,} bytes: {left_out}."


def gf_reasons(built: KernelSet, field: GaloisField) -> Iterator[str]:
    planes = "two planes of " * (field.planes == 2)
    lanes = f", in each of {field.lanes} lanes" * (field.lanes > 1)
    yield f"{field.stem}: {planes}{field.words} x {field.lane_bits} bits{lanes}."
    for kernel in built.kernels:
        if kernel.contract.name in ("fp_mul", "fp_sqrt", "fp_cbrt"):
            yield f"{field.own(kernel.contract.name)}: {kernel.score.method}."
    if built.helpers:
        yield "Kernels share unrolled blocks to save code."
