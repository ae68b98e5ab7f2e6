"""The patterned and solved polynomials on which both `check` and `diff` draw."""

from random import Random

from limbsmith.maths.gf.reference import Gf
from limbsmith.spec.gf_ring import Planes, add, degree, from_terms, product

_GRIDS = (8, 16, 32, 64, 64, 128, 256)  # bytes, limbs, lanes and registers
_FACTORS = 8  # that are kept with their inverses, each of which costs as much as many products


class Patterns:
    """`count` is the number of coefficients that a polynomial may have."""

    def __init__(self, gf: Gf, random: Random) -> None:
        self.gf, self.random = gf, random
        self._factors: list[tuple[Planes, Planes]] = []

    def _signed(self, bits: int, signs: int, count: int) -> Planes:
        bits &= (1 << count) - 1
        return (bits, bits & signs)[: self.gf.p - 1]

    def corners(self, count: int) -> list[Planes]:
        """Zero comes first, and then what is least like it."""
        top, whole = 1 << count - 1, (1 << count + 1) - 1
        shapes = (0, -1, 1, top, 2, top | 1, whole // 3, ~1, 1 << self.gf.m - 1, 1 << self.gf.m)
        found = [self._signed(x, signs, count) for x in shapes for signs in (0, -1)]
        return list(dict.fromkeys([*found, self._signed(-1, whole // 3, count)]))

    def uniform(self, count: int) -> Planes:
        draw = self.random.getrandbits
        ones, twos = draw(count), draw(count) if self.gf.p == 3 else 0
        while both := ones & twos:
            ones, twos = ones ^ both & draw(count), twos ^ both & draw(count)
        return self._signed(ones | twos, twos, count)

    def _place(self, count: int) -> int:
        """Return an exponent, most often beside the end of a word or of the polynomial."""
        grid, anywhere = self.random.choice(_GRIDS), self.random.randrange(count)
        edge = self.random.choice((anywhere // grid * grid,) * 3 + (count, self.gf.m, anywhere))
        near = edge + self.random.randrange(-2, 2)
        return near if 0 <= near < count else anywhere

    def _word(self, bits: int) -> int:
        """Every k-th bit is what fills the holes of an integer product."""
        random, ones = self.random, (1 << bits) - 1
        k, at = random.randrange(2, 9), random.randrange(bits)
        comb = ((1 << k * bits) - 1) // ((1 << k) - 1) << at % k
        noise = random.getrandbits(bits)
        shapes = (0, ones, ones, comb, comb | noise, ~comb, 1 << at, ~(1 << at), ones << at, noise)
        return random.choice(shapes) & ones

    def _bits(self, count: int) -> int:
        random, width = self.random, self.random.choice((32, 64))
        places = range(0, count, width)
        match random.randrange(6):
            case 0:  # a few terms, or all but a few
                few = {1 << self._place(count) for _ in range(random.randrange(1, 4))}
                return sum(few) ^ -(random.random() < 0.4)
            case 1:  # two terms, on either side of a boundary
                return 3 << self._place(count) >> 1
            case 2:  # a run
                return (1 << self._place(count)) - (1 << self._place(count))
            case 3:
                return self._word(width) * sum(1 << at for at in places)
        words = [self._word(width) for _ in range(4)]
        return sum(random.choice(words) << at for at in places)

    def pattern(self, count: int) -> Planes:
        signs = self.random.choice((0, -1, self._bits(count))) if self.gf.p == 3 else 0
        return self._signed(self._bits(count), signs, count)

    def element(self) -> Planes:
        return (self.uniform if self.random.random() < 0.15 else self.pattern)(self.gf.m)

    def relative(self, a: Planes, count: int) -> Planes:
        """Return a or -a, perhaps but for one coefficient."""
        choice = self.random.choice
        change = self._signed(choice((0, 1 << self._place(count))), choice((0, -1)), count)
        return add(change, a, choice((1, -1)))

    def invertible(self) -> tuple[Planes, Planes]:
        """Return an element and its inverse."""
        if len(self._factors) < _FACTORS or self.random.random() < 1 / 64:
            a = self.element()
            a = a if a != self.gf.zero else self.gf.one
            self._factors = [*self._factors[1 - _FACTORS :], (a, self.gf.inv(a))]
        return self.random.choice(self._factors)

    def wide(self) -> Planes:
        """Return a double-length value whose quotient by f and remainder are both patterned.

        The quotient's terms are what the passes of a reduction fold, whatever their order.
        """
        gf = self.gf
        return add(product(self.pattern(gf.m - 1), from_terms(gf.p, gf.terms)), self.pattern(gf.m))

    def factors(self) -> tuple[Planes, Planes]:
        """Return elements whose product has a patterned residue, upper half or quotient by f."""
        gf, (a, inverse), kind = self.gf, self.invertible(), self.random.randrange(8)
        if kind > 1:
            b = gf.mul(self.pattern(gf.m), inverse)
        else:
            a = add(self._signed(a[0], a[-1], gf.m - 1), gf.one, shift=gf.m - 1)
            b = _quotient(self.wide() if kind else self.pattern(2 * gf.m - 1), a)
        return (a, b) if self.random.getrandbits(1) else (b, a)

    def preimage(self, op: str) -> Planes:
        """Return an element for which this unary operation gives a pattern, where that is cheap."""
        gf, goal = self.gf, self.pattern(self.gf.m)
        if op == "inv":
            return self.invertible()[1]
        if op in ("sqrt", "cbrt"):
            return gf.frobenius(goal)
        return gf.root(goal) if op == ("sqr" if gf.p == 2 else "cube") else goal


def _quotient(a: Planes, monic: Planes) -> Planes:
    zero = (0,) * len(a)
    quotient, one = zero, (1, *zero[1:])
    while (shift := degree(a) - degree(monic)) >= 0:
        sign = -1 if len(a) == 2 and a[1].bit_length() == a[0].bit_length() else 1
        a, quotient = add(a, monic, -sign, shift), add(quotient, one, sign, shift)
    return quotient
