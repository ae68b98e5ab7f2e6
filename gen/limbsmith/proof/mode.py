"""Follows a mode of the processor, which must be off wherever a routine is entered or left.

The mode's register has other bits, which are unknown. So its value is kept like a pointer, as a
distance from what it held on entry: that can be saved and stepped, but not computed with.
"""

from limbsmith.ir.form import Form
from limbsmith.isa.base import Mode
from limbsmith.proof.failure import Unproved
from limbsmith.proof.memory import Address


class ModeState:
    def __init__(self, mode: Mode) -> None:
        self.mode = mode
        self.value = self._off = Address(mode.register, 0)

    def write(self, content: object) -> None:
        if not isinstance(content, Address) or content not in (self._off, self._on):
            raise Unproved(f"this may change other bits of {self.mode.register} than the mode's")
        self.value = content

    def check(self, form: Form) -> None:
        if form in self.mode.forms and self.value != self._on:
            raise Unproved(f"the mode bit of {self.mode.register} is not set here")
        if form.timing == "call":
            self.check_off("call")

    def check_off(self, event: str) -> None:
        if self.value != self._off:
            raise Unproved(f"the mode bit of {self.mode.register} is still set at this {event}")

    @property
    def _on(self) -> Address:
        return self._off.plus(self.mode.bit)
