"""The cheapest ways to raise a cyclotomic element to a fixed power."""

from dataclasses import dataclass

from limbsmith.maths.pairing.tower_costs import TowerCosts
from limbsmith.maths.signed_digits import Digits, odd_powers, spellings, weight


@dataclass(frozen=True)
class Power:
    """The first `split` squares are compressed. Digits from there on may be windows."""

    digits: Digits
    split: int
    cost: float

    @property
    def saved(self) -> int:
        """How many compressed squares are restored. Digit 0 needs none."""
        return weight(self.digits[1 : self.split]) + 1


def by_windows(n: int, costs: TowerCosts, most_powers: int) -> Power:
    def cost(digits: Digits) -> float:
        table = odd_powers(digits) - 1
        squares, products = len(digits) - 1 + (table > 0), weight(digits) - 1 + table
        return squares * costs.cyclotomic_sqr + products * costs.mul12

    digits = min(spellings(n, most_powers), key=cost)
    return Power(digits, 0, cost(digits))


def by_compressed_squares(n: int, costs: TowerCosts, most_elements: int) -> Power:
    """Return the best of the ways that compress and keep at most so many elements of each kind.

    Where there is none, as for n = 1, the result compresses nothing.
    """
    found = []
    for digits in dict.fromkeys(spellings(n)):
        splits = [i for i, digit in enumerate(digits) if digit and i][:most_elements]
        for saved, split in enumerate(splits, 1):
            rest = sum(digit << i for i, digit in enumerate(digits[split:]))
            high = by_windows(rest, costs, most_elements)
            cost = split * costs.compressed_sqr + costs.inv2 + saved * costs.decompress
            cost += weight(digits[:split]) * costs.mul12 + high.cost
            found.append(Power(digits[:split] + high.digits, split, cost))
    return min(found, key=lambda x: x.cost) if found else by_windows(n, costs, most_elements)
