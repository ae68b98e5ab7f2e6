"""Finds smaller operands that fail in the same way."""

from collections.abc import Callable, Iterator, Mapping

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
    inputs = operation.inputs.values()
    admits = {x.name: x.admits for x in inputs if isinstance(x, Scalar) or x.shrinks}
    return shrink_numbers(admits, values, fails, tries)


def shrink_numbers(
    admits: Mapping[str, Callable[[int], bool]],
    values: Values,
    fails: Callable[[Values], bool],
    tries: int,
) -> Values:
    """Clear ever smaller runs of bits, by turns in each of `admits`, in at most `tries` calls."""
    before = None
    while values != before:
        before = values
        queue = [(name, _steps(values[name].bit_length())) for name in admits]
        while queue:
            name, steps = queue.pop(0)
            if (step := next(steps, None)) is None:
                continue
            queue.append((name, steps))
            shift, keep = step
            smaller = values[name] >> shift & keep
            if smaller == values[name] or not admits[name](smaller):
                continue
            if tries == 0:
                return values
            tries -= 1
            if fails(candidate := {**values, name: smaller}):
                values = candidate
    return values
