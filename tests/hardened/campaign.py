"""A seeded campaign of single faults against one function, and what became of each."""

from collections import Counter
from random import Random
from typing import NamedTuple

from hardened.injector import KINDS, Fault, Injector
from limbsmith.verify.calls import Layout
from limbsmith.verify.operation import RETURNED

CAUGHT, HARMLESS, CRASHED, WRONG = OUTCOMES = (
    "caught",
    "harmless",
    "crashed or hung",
    "silently wrong",
)
UNDEFINED = "stopped by the unit's model"
# Kernels take nearly all the time, so only the second way reaches the code that steers them.
OVER_TIME, OVER_CODE = SPREADS = "time", "code"


class Tally(NamedTuple):
    counts: Counter
    wrong: list[str]  # where and what each silently wrong fault was


class Campaign:
    """The result is judged as `limbsmith check` judges it, by arithmetic on Python's integers."""

    def __init__(self, image, prefix, operation, seed, core="m0plus"):
        self._image, self._operation, self._seed = image, operation, seed
        self._layout, self._values = Layout(operation, {}, 32), next(operation.stream(seed))
        call = self._layout.pack(self._values)
        self._injector = Injector(image, f"{prefix}_{operation.name}", self._layout, call, core)

    def _faults(self, count, spread):
        random = Random(f"{self._seed} {spread}")
        if spread == OVER_TIME:
            times = [random.randrange(self._injector.instructions) for _ in range(count)]
        else:
            pickers = self._injector.times_by_address()
            times = [random.choice(pickers)(random) for _ in range(count)]
        return [
            Fault(x, KINDS[i % len(KINDS)], random.getrandbits(32)) for i, x in enumerate(times)
        ]

    def _outcome(self, ending):
        """A caller takes any word but 0 for true. A refusal must leave zeros, or nothing wrong."""
        if self._injector.misused_the_unit:
            return UNDEFINED
        if ending is None:
            return CRASHED
        outputs, operation = self._layout.outputs(ending), self._operation
        refused = (operation.wipes or operation.may_refuse) and not outputs[RETURNED]
        is_right = operation.judge(self._values, {**outputs, RETURNED: 1}) is None
        if refused and (is_right or not outputs[operation.operands[0].name]):
            return CAUGHT
        return HARMLESS if is_right else WRONG

    def run(self, count, spread):
        tally = Tally(Counter(dict.fromkeys(OUTCOMES, 0)), [])
        for fault, what, ending in self._injector.run(self._faults(count, spread)):
            tally.counts[outcome := self._outcome(ending)] += 1
            if outcome == WRONG:
                place = self._image.place(self._injector.address_at(fault.time))
                share = fault.time / self._injector.instructions
                tally.wrong.append(f"at {share:.3%} of the run, in {place}: {what}")
        return tally
