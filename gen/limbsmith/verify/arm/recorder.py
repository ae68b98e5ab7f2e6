"""A CPU whose hooks record the blocks that run and, if asked, the addresses that they touch."""

import hashlib
from array import array
from collections import Counter
from itertools import pairwise

import unicorn
from unicorn import arm_const as uc

from limbsmith.verify.architecture import IT_BITS
from limbsmith.verify.arm.blocks import Block, Blocks, Edge
from limbsmith.verify.arm.decode import decode_block
from limbsmith.verify.cpu import Cpu
from limbsmith.verify.image import EmulationError
from limbsmith.verify.memory import RETURN, STACK_TOP

_CHUNK = 1 << 16  # block keys held between folds
_THUMB_BIT = 0x20  # of the CPSR


class Recorder:
    def __init__(self, cpu: Cpu, blocks: Blocks, *, trace_memory: bool) -> None:
        self.cpu, self._blocks = cpu, blocks
        cpu.engine.hook_add(unicorn.UC_HOOK_BLOCK, self._on_block)
        if trace_memory:
            accesses = unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE
            cpu.engine.hook_add(accesses, self._on_memory)
        self.start(0)

    def start(self, max_blocks: int) -> None:
        self.edges: Counter[Edge] = Counter()
        self.branches = hashlib.blake2b(digest_size=8)
        self.addresses = hashlib.blake2b(digest_size=8)
        self.lowest_sp = STACK_TOP
        self._sp_unknown = False
        self._pending = array("Q")
        self._last: list[int] = []
        self._max_blocks, self._length = max_blocks, 0

    def finish(self) -> None:
        self._pending.append(RETURN << 16)
        self._fold()

    def _fold(self) -> None:
        keys = self._last + self._pending.tolist()
        self.edges.update(pairwise(keys))
        self._last = keys[-1:]
        self.branches.update(self._pending)
        self._length += len(self._pending)
        del self._pending[:]

    def _on_block(self, engine: unicorn.Uc, address: int, size: int, _: object) -> None:
        if address == RETURN:
            return
        key = address << 16 | size
        block = self._blocks.known.get(key) or self._learn(address, size)
        if block.sp_dip or self._sp_unknown:
            self.lowest_sp = min(self.lowest_sp, engine.reg_read(uc.UC_ARM_REG_SP) - block.sp_dip)
        self._sp_unknown = block.sp_dynamic
        self._pending.append(key)
        if len(self._pending) >= _CHUNK:
            self._fold()
            if self._length > self._max_blocks:
                raise EmulationError(f"no return after {self._max_blocks} basic blocks")

    def _on_memory(
        self, engine: unicorn.Uc, access: int, address: int, size: int, *_: object
    ) -> None:
        register = self.cpu.architecture.it_register
        if register and (status := engine.reg_read(register)) & IT_BITS:
            engine.reg_write(register, status & ~IT_BITS)
        self.addresses.update((address << 16 | access << 8 | size).to_bytes(6, "little"))

    def _learn(self, address: int, size: int) -> Block:
        engine = self.cpu.engine
        thumb = self.cpu.architecture.thumb_only or engine.reg_read(uc.UC_ARM_REG_CPSR) & _THUMB_BIT
        ops = decode_block(bytes(engine.mem_read(address, size)), address, thumb=bool(thumb))
        return self._blocks.learn(address << 16 | size, ops)
