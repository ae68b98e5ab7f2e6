"""The right-hand sides that the contracts of all fields share."""

from limbsmith.ir.contract import SumOfProducts

OPERAND: SumOfProducts = ((1, ("a",)),)
NEGATIVE: SumOfProducts = ((-1, ("a",)),)
SUM: SumOfProducts = (*OPERAND, (1, ("b",)))
DIFFERENCE: SumOfProducts = (*OPERAND, (-1, ("b",)))
PRODUCT: SumOfProducts = ((1, ("a", "b")),)
