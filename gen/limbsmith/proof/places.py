"""The registers and memory of a routine that is being run, whatever its values are."""

from collections.abc import Sequence
from typing import Generic

from limbsmith.ir.contract import Contract
from limbsmith.ir.form import Alu, Operand, V
from limbsmith.isa.base import MachineIsa, Memory, Place, Pooled
from limbsmith.proof.failure import Unproved
from limbsmith.proof.memory import ALIGNMENT, ROUNDED, STACK, Address, Cells, Opaque


class Places(Generic[V]):
    def __init__(self, contract: Contract, isa: MachineIsa, alu: Alu[V]) -> None:
        self.isa, self.alu, self.cells = isa, alu, Cells[V](contract, isa.word_bytes)
        self.registers: dict[str, V | Address | Opaque] = {isa.stack_pointer: Address(STACK, 0)}
        self._aligned = set[str]()  # the regions that must be

    def _read(self, place: Place) -> V | Address | Opaque:
        if isinstance(place, str):
            return self.registers.get(place) or on_entry(place)
        if isinstance(place, Memory):
            return self.cells.load(self._address(place))
        return self.alu.constant(place.value if isinstance(place, Pooled) else place)

    def _read_vector(self, place: Place, operand: Operand) -> V | Address | Opaque:
        word = self.isa.word_bits
        if isinstance(place, Memory) and operand.bits > word:
            start = self._address(place)
            if operand.aligned:
                self._need_aligned(start)
            first, *others = self._words_at(start, operand.bits // word)
            return sum((x * (1 << word * i) for i, x in enumerate(others, 1)), first)
        content = self._read(place)
        if not operand.bits or isinstance(content, (Address, Opaque)):
            return content
        return self.alu.split(content, operand.bits)[0]

    def _store_vector(self, start: Address, vector: V, operand: Operand) -> None:
        if operand.aligned:
            self._need_aligned(start)
        for offset in range(0, operand.bits // 8, self.isa.word_bytes):
            word, vector = self.alu.split(vector, self.isa.word_bits)
            self.cells.store(start.plus(offset), word)

    def _need_aligned(self, address: Address) -> None:
        """Whoever calls this routine must then align the region, or its stack before the call."""
        if (address.offset - self.isa.call_bytes * (address.region == STACK)) % ALIGNMENT:
            raise Unproved(f"an access to {address.region} is not aligned on {ALIGNMENT} bytes")
        if address.region != ROUNDED:
            self._aligned.add(address.region)

    def _write(self, register: str, content: V | Address | Opaque) -> None:
        if register == self.isa.stack_pointer:
            self.cells.move_stack_pointer(content)
        self.registers[register] = content

    def _address(self, place: Memory) -> Address:
        base = self._read(place.base)
        if not isinstance(base, Address):
            raise Unproved(f"{place.base} does not hold a fixed address")
        return base.plus(place.offset)

    def _word(self, content: V | Address | Opaque) -> V:
        if isinstance(content, (Address, Opaque)):
            what = content.what if isinstance(content, Opaque) else "an address"
            raise Unproved(f"{what} is used as a number")
        return content

    def _words_at(self, start: Address, limbs: int, final: bool = False) -> list[V]:
        """A `final` value is the last one stored, which is what an alias would hold as well."""
        words = []
        for i in range(limbs):
            place = start.plus(i * self.isa.word_bytes)
            if final and place not in self.cells.contents:
                raise Unproved(f"{start.region}[{i}] is never written")
            words.append(
                self._word(self.cells.contents[place] if final else self.cells.load(place))
            )
        return words

    def _store_words(self, start: Address, words: Sequence[V]) -> None:
        for i, word in enumerate(words):
            self.cells.store(start.plus(i * self.isa.word_bytes), word)


def on_entry(register: str) -> Opaque:
    return Opaque(f"what {register} held on entry")
