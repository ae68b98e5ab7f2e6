"""The memory that a routine may touch: its operands, and its frame above the stack pointer."""

from typing import Generic, NamedTuple

from limbsmith.ir.contract import Contract
from limbsmith.ir.form import V
from limbsmith.proof.failure import Unproved

# Rounding the stack pointer down leaves a gap of unknown size, so what lies below is a new region.
STACK, ROUNDED = "the stack", "the rounded stack"
ALIGNMENT = 16  # bytes: the most that an instruction asks for, and what the ABI gives at a call
_MOST_FRAME_BYTES = 1 << 16  # far from where a 32-bit address would wrap around


class Address(NamedTuple):
    """A fixed distance from a parameter's pointer, or from the stack pointer on entry."""

    region: str
    offset: int  # bytes

    def plus(self, distance: int) -> "Address":
        return Address(self.region, self.offset + distance)


class Opaque(NamedTuple):
    """Something that may be moved and saved, but not computed with."""

    what: str


class Cells(Generic[V]):
    """One run stands for every permitted aliasing, because nothing is read that may be stale."""

    def __init__(self, contract: Contract, word_bytes: int) -> None:
        self.word_bytes, self.stack_pointer = word_bytes, Address(STACK, 0)
        self._floors = {STACK: 0}  # the lowest offset in use, in each region of the stack
        self._sizes = {x.name: x.parts * x.limbs * word_bytes for x in contract.parameters}
        outputs = {output.name for output in contract.outputs}
        self._writable = {
            Address(x.name, (i * x.limbs + j) * word_bytes)
            for x in contract.parameters
            for i, name in enumerate(x.names)
            if name in outputs
            for j in range(x.limbs)
        }
        self.twins = {
            x.name: [y.name for y in contract.parameters if contract.may_alias(x, y)]
            for x in contract.parameters
        }
        self.contents: dict[Address, V | Address | Opaque] = {}
        self._stale: dict[Address, str] = {}

    def load(self, address: Address) -> V | Address | Opaque:
        self._check(address)
        if address in self._stale:
            raise Unproved(
                f"{self._text(address)} is read after a store to {self._stale[address]}, "
                "which may be the same object"
            )
        if address not in self.contents:
            raise Unproved(f"{self._text(address)} is read, but holds nothing yet")
        return self.contents[address]

    def store(self, address: Address, content: V | Address | Opaque) -> None:
        self._check(address)
        if address.region not in self._floors and address not in self._writable:
            raise Unproved(f"{self._text(address)} is written, but is an input")
        self.contents[address] = content
        self._stale.pop(address, None)
        for twin in self.twins.get(address.region, ()):
            self._stale[Address(twin, address.offset)] = address.region

    def move_stack_pointer(self, address: V | Address | Opaque) -> None:
        regions = (STACK, self.stack_pointer.region)
        if not isinstance(address, Address) or address.region not in regions or address.offset > 0:
            raise Unproved("the stack pointer leaves this routine's frame")
        if address.offset < -_MOST_FRAME_BYTES:
            raise Unproved(f"the frame is larger than {_MOST_FRAME_BYTES >> 10} KiB")
        if address.offset % self.word_bytes:
            raise Unproved("the stack pointer is not a multiple of the word")
        if address.region != self.stack_pointer.region:
            self._move_floor(Address(ROUNDED, 0))
        self._move_floor(address)
        self.stack_pointer = address

    def round_stack_pointer(self) -> Address:
        if ROUNDED in self._floors:
            raise Unproved("the stack pointer is rounded twice")
        self._floors[ROUNDED], self.stack_pointer = 0, Address(ROUNDED, 0)
        return self.stack_pointer

    def _move_floor(self, floor: Address) -> None:
        """An interrupt may overwrite whatever lies below."""
        for offset in range(self._floors[floor.region], floor.offset, self.word_bytes):
            self.contents.pop(Address(floor.region, offset), None)
        self._floors[floor.region] = floor.offset

    def _check(self, address: Address) -> None:
        region, offset = address
        if region not in self._floors and region not in self._sizes:
            raise Unproved(f"the value of {region} is used as an address")
        if offset % self.word_bytes:
            raise Unproved(f"an access to {region} is not aligned")
        if offset < self._floors.get(region, offset):
            raise Unproved("an access goes below the stack pointer")
        if not (offset < 0 if region in self._floors else 0 <= offset < self._sizes[region]):
            raise Unproved(f"an access to {self._text(address)} is out of bounds")

    def _text(self, address: Address) -> str:
        if address.region in self._floors:
            return f"{address.region} at {address.offset:+} from its start"
        return f"{address.region}[{address.offset // self.word_bytes}]"
