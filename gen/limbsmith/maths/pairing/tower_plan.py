"""The methods that the runtime takes for one curve on one target."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import gcd

from limbsmith.maths.field import Field
from limbsmith.maths.fp2 import Pair
from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.maths.pairing.fixed_powers import Power, by_compressed_squares, by_windows
from limbsmith.maths.pairing.sum_bounds import Span, tower_sum_span
from limbsmith.maths.pairing.tower_costs import TowerCosts, multiple_additions, pair_additions
from limbsmith.maths.signed_digits import Digits, cheapest_digits, weight
from limbsmith.spec.curve import nearest_residue

# Up to this size, beta and the parts of xi are applied by additions: at most 10 for each.
SMALL_FACTOR = 64
_LARGEST_MULTIPLE = 1 << 14  # fits an int, with room for the runtime's 4 * bit
# How many elements of Fp12 a power may keep in a table, and how many pairs share a loop, by the
# limb width. A 32-bit core has little stack.
_TABLE_ELEMENTS, _PAIRS_ON_STACK, _PAIRS_IF_SMALL = {32: 4, 64: 8}, {32: 4, 64: 20}, 2
# From this many limbs, `small` gives up this much speed in Fp2 to link no double-width kernel.
_NARROW_LIMBS, _NARROW_SLOWDOWN = 5, 1.1
# Products in Fp, roughly. They are fixed, so that the number of lines is the same on every target.
_MILLER_DOUBLING, _MILLER_ADDITION, _CYCLOTOMIC_SQUARE, _FP12_PRODUCT = 100, 80, 20, 54


def has_small_tower(curve: PairingCurve) -> bool:
    return max(map(abs, (curve.beta, *curve.xi))) <= SMALL_FACTOR


def pairs_on_stack(field: Field, small: bool) -> int:
    """Return how many pairs share one Miller loop."""
    return _PAIRS_IF_SMALL if small else _PAIRS_ON_STACK[field.word_bits]


@dataclass(frozen=True)
class TowerPlan:
    curve: PairingCurve
    field: Field
    kernel_costs: Mapping[str, float]
    small: bool

    @property
    def xi_is_small(self) -> bool:
        return has_small_tower(self.curve)

    @cached_property
    def costs(self) -> TowerCosts:
        by_product = round(3 * self.kernel_costs["fp_mul"] / self.kernel_costs["fp_add"])
        by_sums = pair_additions(self.curve.xi, self.curve.beta)
        return TowerCosts(self.kernel_costs, by_sums if self.xi_is_small else by_product)

    @property
    def exact_sums(self) -> Span | None:
        """The range of all sums, if the prime has the headroom to leave them uncorrected."""
        if not self.xi_is_small:
            return None
        span = tower_sum_span(self.curve.beta, self.curve.xi)
        return span if (span.greatest - span.least) * self.field.p < self.field.radix else None

    @property
    def narrow_sums(self) -> bool:
        """Whether each product is reduced at once."""
        if self.kernel_costs["fp_mul"] <= self.kernel_costs["fp_mul_wide"]:
            return True  # as with the drop-in unit
        cheap = self.costs.narrow_mul2 <= _NARROW_SLOWDOWN * self.costs.mul2
        return self.small and self.field.limbs >= _NARROW_LIMBS and cheap

    @property
    def small_3b(self) -> int:
        """3b, if additions give that multiple more cheaply than a product, and otherwise 0."""
        k = nearest_residue(3 * self.curve.b, self.curve.p)
        cheap = multiple_additions(k) * self.costs.add1 <= self.costs.mul1
        return k if cheap and abs(k) < _LARGEST_MULTIPLE else 0

    @cached_property
    def small_twist_3b(self) -> tuple[int, Pair]:
        """3b' as scale * (k0 + k1 i). The scale is 0 where these are too large for additions."""
        k0, k1 = self.curve.twist_3b
        scale = gcd(k0, k1)
        pair = k0 // scale, k1 // scale
        fits = max(map(abs, (self.curve.beta, *pair))) <= SMALL_FACTOR and scale < _LARGEST_MULTIPLE
        return (scale, pair) if fits else (0, (0, 0))

    @property
    def adds_twist_3b(self) -> bool:
        """Whether additions give multiples by 3b' more cheaply than a product."""
        scale, pair = self.small_twist_3b
        additions = pair_additions(pair, self.curve.beta) + 2 * multiple_additions(scale)
        return scale > 0 and additions * self.costs.add1 <= self.costs.mul2

    @property
    def _table_elements(self) -> int:
        return 1 if self.small else _TABLE_ELEMENTS[self.field.word_bits]

    def windows(self, exponent: int, most_powers: int | None = None) -> Power:
        return by_windows(abs(exponent), self.costs, most_powers or self._table_elements)

    @cached_property
    def compressed_u(self) -> Power:
        return by_compressed_squares(abs(self.curve.u), self.costs, self._table_elements)

    @property
    def compresses(self) -> bool:
        return not self.small and self.compressed_u.cost < self.windows(self.curve.u).cost

    @property
    def u_digits(self) -> Digits:
        return cheapest_digits(abs(self.curve.u), _CYCLOTOMIC_SQUARE, _FP12_PRODUCT)

    @cached_property
    def loop_digits(self) -> Digits:
        n = self.curve.loop_count
        digits = cheapest_digits(abs(n), _MILLER_DOUBLING, _MILLER_ADDITION)
        return tuple(-x if n < 0 else x for x in digits)

    @property
    def miller_lines(self) -> int:
        closing = 2 if self.curve.family == "bn" else 0
        return len(self.loop_digits) - 1 + weight(self.loop_digits) - 1 + closing

    @property
    def pairs_on_stack(self) -> int:
        return pairs_on_stack(self.field, self.small)

    @property
    def affine_from(self) -> int:
        """The fewest pairs for which affine steps pay for their inversion; 0 if none do."""
        costs = self.costs
        saving = costs.projective_step - costs.affine_step
        if saving <= 0 or self.small:
            return 0
        # The first pair needs 3 products fewer than the others.
        return max(1, int(-((3 * costs.mul2 - costs.inv2) // saving)))
