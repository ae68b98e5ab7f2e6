"""Operation counts beside those of Grewal, Azarderakhsh, Longa, Hu and Jao.

Their totals are from "Efficient Implementation of Bilinear Pairings on ARM Processors".
"""

from typing import NamedTuple

from runtime.curve_program import EmulatedProgram

MOST_EXCESS = 1.05
FUNCTIONS = ("miller_loop_projective", "miller_loop_affine", "final_exp")

# For each function: inverses, wide products and squares, and reductions in Fp2; products in Fp.
PUBLISHED = {
    "bn254": ((0, 1841, 457, 1371, 284), (70, 1658, 134, 942, 540), (4, 386, 1164, 943, 30)),
    "bn446": ((0, 3151, 793, 2345, 472), (118, 2872, 230, 1610, 920), (4, 386, 2034, 1519, 30)),
    "bn638": ((0, 4548, 1140, 3557, 676), (169, 4143, 330, 2324, 1340), (4, 436, 2880, 2143, 30)),
}
_THEIR_METHODS = ("-DX_COMPRESSED_SQUARES=1", "-DX_FP2_3B_BY_ADDITIONS=1")
_KERNELS = ("mul", "sqr", "mul_wide", "sqr_wide", "reduce", "inv")


class Counts(NamedTuple):
    """In Fp. Those within an inversion are left out."""

    products: int
    reductions: int
    inversions: int


def _in_fp(inverses, products, squares, reductions, base_products):
    return Counts(
        4 * inverses + 3 * products + 2 * squares + base_products,
        3 * inverses + 2 * reductions + base_products,
        inverses,
    )


def _counted(reply):
    mul, sqr, mul_wide, sqr_wide, reduce, inv = reply.recording.calls.values()
    return Counts(mul + sqr + mul_wide + sqr_wide, mul + sqr + reduce, inv)


def counting_program(folder, work):
    """At -O0 no call of fp_inv is inlined."""
    flags, watched = ["-O0", *_THEIR_METHODS], [f"x_fp_{x}" for x in _KERNELS]
    return EmulatedProgram(folder, work, flags=flags, watched=watched)


def compare_counts(program, curve_id):
    """Return the rows of the table in docs/pairings.md."""
    f, rows = program.room("fp12"), []
    pair = [program.make(x, f"{x}_generator") for x in ("g1", "g2")]
    for function, published in zip(FUNCTIONS, PUBLISHED[curve_id], strict=True):
        reply = program.call(function, f, *([f] if function == "final_exp" else [*pair, 1]))
        f, ours, theirs = reply.buffers[0], _counted(reply), _in_fp(*published)
        cells = [f"{x:,} / {y:,}" for x, y in zip(ours, theirs, strict=True)]
        cells[:2] = (f"{cells[i]} = {ours[i] / theirs[i]:.3f}" for i in range(2))
        rows.append(f"| {curve_id} | `x_{function}` | {' | '.join(cells)} |")
        # Far fewer would mean that calls went uncounted.
        assert all(0.8 <= ours[i] / theirs[i] <= MOST_EXCESS for i in range(2)), rows[-1]
    return rows
