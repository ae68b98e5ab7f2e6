"""Multipliers for which a carry ripples through a product with a constant, part of the way in."""

from collections.abc import Sequence

from limbsmith.maths.field import digits
from limbsmith.verify.operands.edges import Edges

_FREE_DIGITS = 6  # each halfword adds about 10 bits to the run, and a tenth of a millisecond
_PLACES_COMPARED = 3


def nearest_sum(weights: Sequence[int], goal: int, modulus: int, bound: int) -> list[int]:
    """Return factors below `bound` whose weighted sum falls just short of `goal`, mod `modulus`.

    Brun's algorithm (1957) is Euclid's for several numbers: ever longer steps move the sum less.
    """
    count = len(weights)
    factors = [bound // 2] * count
    error = (goal - sum(weights) * (bound // 2) + modulus // 2) % modulus - modulus // 2
    steps = [(w % modulus, [int(i == j) for j in range(count)]) for i, w in enumerate(weights)]
    steps.append((modulus, [0] * count))
    while True:
        steps.sort()
        (move, step), (last_move, last_step) = steps[-2:]
        if not move or max(map(abs, step)) >= bound:
            return factors
        if times := error // move:
            pairs = list(zip(factors, step, strict=True))
            room = min((bound - 1 - x if times * y > 0 else x) // abs(y) for x, y in pairs if y)
            times = max(-room, min(room, times))
            factors, error = [x + times * y for x, y in pairs], error - times * move
        times, rest = divmod(last_move, move)
        steps[-1] = rest, [x - times * y for x, y in zip(last_step, step, strict=True)]


def rippling_multiplier(x: int, constant: int, columns: range, edges: Edges) -> int:
    """Change a few digits of x, so that the first rows of x * constant add up to a run of zeros.

    The run ends in one of the words that `columns` numbers. A core that multiplies halfwords keeps
    two sums: of the products that start on a word's boundary, and of the others.
    """
    random, word = edges.random, edges.word_bits
    halves = edges.pick((1, 2, 2, 2)) if word == 32 else 1
    digit = word // halves
    if not (factors := digits(x, digit, x.bit_length() // word * halves)):
        return x

    def place() -> tuple[int, int, int]:
        column = edges.pick(columns) * halves + random.randrange(halves)
        row = random.randrange(min(len(factors), column + 1))
        return constant >> digit * (column - row) & (1 << digit) - 1, column, row

    # Where a row adds little to a word, only a ripple carries out of it.
    _, column, row = min(place() for _ in range(_PLACES_COMPARED))
    start = row - row % halves
    # The two rows of a word come in either order, and an earlier strip may have its own sum.
    used = [*range(edges.pick((0, 0, 0, max(0, start - halves))), start), row]
    used += [row ^ 1] * (halves == 2 and random.getrandbits(1))
    modulus = 1 << digit * column + word
    alternate = (1 << word * (column + 2)) // ((1 << word) - 1) * ((1 << digit) - 1)
    rows = {i: (constant & alternate << digit * ((i + column) % halves)) << digit * i for i in used}
    reaching = [i for i in used if rows[i] % modulus >> digit * column]
    if not (free := random.sample(reaching, min(len(reaching), _FREE_DIGITS))):
        return x
    fixed = sum(rows[i] * factors[i] for i in used if i not in free)
    solved = nearest_sum([-rows[i] for i in free], fixed, modulus, 1 << digit)
    return x + sum(new - factors[i] << digit * i for i, new in zip(free, solved, strict=True))
