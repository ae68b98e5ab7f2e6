"""What Karatsuba's method asks of the products at which it stops."""

from collections.abc import Callable
from dataclasses import dataclass

from limbsmith.kernels.gf.digits import Poly
from limbsmith.kernels.gf.words import Words


@dataclass(frozen=True)
class Leaf:
    """A way to multiply short factors. kernels/gf/products.py makes leaves compete.

    `multiply(k, a, b, count)` takes factors of equal length, of which only the first `count`
    coefficients can be other than 0. It may leave zero digits off the top of the product.
    """

    name: str
    multiply: Callable[[Words, Poly, Poly, int], Poly]
    most_words: int  # in a factor that `multiply` is given
    inline_words: int = 0  # up to here, Karatsuba's method may repeat the leaf in one routine
    least_words: int = 1  # it is not tried on shorter factors
