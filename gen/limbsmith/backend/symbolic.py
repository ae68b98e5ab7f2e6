"""Stand-ins that the allocator leaves for later passes, before the frame is laid out."""

from limbsmith.ir.form import Form
from limbsmith.ir.program import Value
from limbsmith.isa.base import Memory

# The label of a spill or a reload names its value.
SPILL = Form("spill", {}, {}, timing="store")  # register ->
RELOAD = Form("reload", {}, {}, timing="load")  # slot, home or constant -> register
ADDRESS = Form("address", {}, {})  # base, offset -> register

# Bases of places in the frame. The offset of a slot is the number of its value.
BUFFERS, SLOTS = "<buffers>", "<slots>"


class Slots:
    """Numbers values in the order in which they first leave or enter a register."""

    def __init__(self) -> None:
        self._numbers: dict[Value, int] = {}
        self.widths: dict[int, int] = {}  # the bits of each vector, by its number

    def place(self, value: Value) -> Memory:
        number = self._numbers.setdefault(value, len(self._numbers))
        if value.bits:
            self.widths[number] = value.bits
        return Memory(SLOTS, number)

    def name(self, value: Value) -> str:
        return str(self.place(value).offset)
