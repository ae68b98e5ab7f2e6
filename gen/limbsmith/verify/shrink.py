"""Finds smaller operands that fail in the same way."""

from collections.abc import Callable, Iterator

from limbsmith.verify.operation import Operation, Scalar, Values


def _steps(bits: int) -> Iterator[tuple[int, int]]:
    """Yield ways to shrink a number, coarse ones first: a shift, and the bits to keep after it."""
    yield 0, 0
    yield 0, 1
    width = 1 << (bits - 1).bit_length()
    while width := width // 2:
        yield width, -1
        for at in reversed(range(0, bits, width)):
            yield 0, ~((1 << width) - 1 << at)


def shrink(
    operation: Operation, values: Values, fails: Callable[[Values], bool], tries: int
) -> Values:
    """Clear ever smaller runs of bits, in each operand by turns, in at most `tries` calls."""
    names = [x.name for x in operation.inputs.values() if isinstance(x, Scalar) or x.shrinks]
    before = None
    while values != before:
        before = values
        queue = [(name, _steps(values[name].bit_length())) for name in names]
        while queue:
            name, steps = queue.pop(0)
            if (step := next(steps, None)) is None:
                continue
            queue.append((name, steps))
            shift, keep = step
            smaller = values[name] >> shift & keep
            if smaller == values[name] or not operation.inputs[name].admits(smaller):
                continue
            if tries == 0:
                return values
            tries -= 1
            if fails(candidate := {**values, name: smaller}):
                values = candidate
    return values
