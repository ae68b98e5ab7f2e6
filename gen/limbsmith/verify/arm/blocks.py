"""Basic blocks: each is decoded once, and each pair of neighbours in a trace priced once."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from limbsmith.verify.arm.decode import Op
from limbsmith.verify.arm.timing import Model
from limbsmith.verify.building.image import Image

Edge = tuple[int, int]  # the keys of a block and of the next; a key is address << 16 | size


@dataclass(frozen=True)
class Block:
    ops: tuple[Op, ...]
    multiplies: int
    sp_dip: int  # how far the block is known to lower sp


@dataclass(frozen=True)
class Price:
    instructions: int
    multiplies: int
    profile: Mapping[str, tuple[int, int]]  # function -> (entries, own cycles or instructions)


class Blocks:
    def __init__(self, image: Image, model: Model | None) -> None:
        self.known: dict[int, Block] = {}
        self._image = image
        self._model: Model = model or (lambda previous, op, taken: 1)
        self._cycles: dict[Edge, int] = {}

    def learn(self, key: int, ops: tuple[Op, ...]) -> Block:
        offset = dip = 0
        for op in ops:
            if op.sp_delta is None:
                break
            offset += op.sp_delta
            dip = max(dip, -offset)
        multiplies = sum(op.kind.name.startswith("MUL") for op in ops)
        self.known[key] = Block(ops, multiplies, dip)
        return self.known[key]

    def price(self, edges: Mapping[Edge, int]) -> Price:
        instructions = multiplies = 0
        entries: Counter[str] = Counter()
        own: Counter[str] = Counter()
        for edge, count in edges.items():
            if edge not in self._cycles:
                self._cycles[edge] = self._price_edge(*edge)
            block = self.known[edge[0]]
            name, start = self._image.function_at(block.ops[0].address)
            entries[name] += count if block.ops[0].address == start else 0
            own[name] += count * self._cycles[edge]
            instructions += count * len(block.ops)
            multiplies += count * block.multiplies
        return Price(instructions, multiplies, {n: (entries[n], c) for n, c in own.most_common()})

    def _price_edge(self, key: int, next_key: int) -> int:
        model, ops = self._model, self.known[key].ops
        last = ops[-1]
        falls = next_key >> 16 == last.address + last.size
        taken = last.jumps and not (falls and last.conditional)
        cycles = sum(
            model(ops[i - 1] if i else None, op, taken and op is last) for i, op in enumerate(ops)
        )
        if not last.jumps and next_key in self.known:
            # The emulator cut straight-line code: carry the pipeline state across.
            first = self.known[next_key].ops[0]
            cycles += model(last, first, first.jumps) - model(None, first, first.jumps)
        return cycles
