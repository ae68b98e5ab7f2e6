"""Remainders modulo a trinomial or pentanomial, a word at a time from the top.

With f = x^m + the sum of s x^(m - gap), let Q be x^m times the quotient of c by f. Then c less the
sum of s Q / x^gap is Q from x^m up, and the remainder below it. So each word of Q follows from
higher ones, except that a gap shorter than a word ties it to itself.
"""

from collections.abc import Iterator

from limbsmith.kernels.gf.pieces import Piece, Pieces, Series, Signed
from limbsmith.maths.gf.layout import Terms

_LONGEST_LAZY_CHAIN = 4  # of words of Q that wait on each other. Beyond it, Q is all made first


def remainder(w: Pieces, terms: Terms, c: Series, lowest: int = 0) -> Series:
    """Clear the coefficients from x^m up or, if it is given, only those from x^lowest up."""
    bits, m = w.k.bits, terms[0][0]
    gaps = [(m - exponent, -sign) for exponent, sign in terms[1:]]
    near = [(gap, sign) for gap, sign in gaps if gap < bits]
    edge, rest = divmod(lowest or m, bits)
    below = (1 << rest) - 1

    def summands(i: int) -> Iterator[Signed]:
        yield 1, c[i]
        for gap, sign in gaps:
            words, count = divmod(gap, bits)
            low = quotient[i + words] if words else w.zero
            high = quotient[i + words + 1] if count else w.zero
            yield from w.windows(sign, low, high, count)

    def quotient_piece(i: int) -> Piece:
        if i < edge:
            return w.zero
        mask = w.full & ~below if i == edge else w.full
        return w.keep(_untied(w, folded[i], near, mask), mask)

    def remainder_piece(i: int) -> Piece:
        if i < edge:
            return folded[i]
        own = ((sign, w.window(quotient[i], w.zero, gap)) for gap, sign in near)
        return w.keep(w.total([(1, folded[i]), *own]), below)

    folded = Series(c.length, lambda i: w.total(summands(i)))
    quotient = Series(c.length, quotient_piece)
    if (c.length - edge) * bits > _LONGEST_LAZY_CHAIN * gaps[0][0]:
        for i in reversed(range(edge, c.length)):
            quotient[i]
    return Series(edge + bool(rest), remainder_piece)


def _untied(w: Pieces, t: Piece, gaps: list[tuple[int, int]], mask: int) -> Piece:
    """Solve q = t + the sum of sign * (q >> gap) within a word, for the places in `mask`.

    That divides t by a series F in 1/x. Since F^p = F(x^p), 1/F is the product over all i of
    F(x^(p^i))^(p - 1). The gaps of that factor are p^i times as long, so few factors matter.
    """
    while gaps := [(gap, sign) for gap, sign in gaps if t.possible >> gap & mask]:
        for _ in range(w.p - 1):
            t = w.total([(1, t), *((-sign, w.window(t, w.zero, gap)) for gap, sign in gaps)])
        gaps = [(w.p * gap, sign) for gap, sign in gaps]
    return t
