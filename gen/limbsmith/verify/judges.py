"""Judges of a call's results. Each says what is wrong, or gives None."""

from collections.abc import Callable, Sequence

from limbsmith.verify.operation import RETURNED, Judge, Values


def differs(name: str, got: Sequence[int], wanted: Sequence[int]) -> str | None:
    """Say which member is the first to be wrong, if any is."""
    for i, (x, y) in enumerate(zip(got, wanted, strict=True)):
        if x != y:
            label = f"{name}[{i}]" if len(got) > 1 else name
            return f"the result is wrong\ngot    {label} = {x:#x}\nwanted {label} = {y:#x}"
    return None


def returns(truth: Callable[[Values], bool]) -> Judge:
    def judge(inputs: Values, outputs: Values) -> str | None:
        got, wanted = outputs[RETURNED], truth(inputs)
        return None if got == wanted else f"it returns {got:#x}, not {wanted:d}"

    return judge


def writes(expected: Callable[[Values], int]) -> Judge:
    """For the byte string `out`."""
    return lambda inputs, outputs: differs("out", [outputs["out"]], [expected(inputs)])


def first_fault(*judges: Judge) -> Judge:
    return lambda inputs, outputs: next(filter(None, (x(inputs, outputs) for x in judges)), None)
