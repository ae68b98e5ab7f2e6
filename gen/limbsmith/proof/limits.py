"""The promises of --reserve and --execute-only, which each instruction keeps by itself.

The machine shows that every other load reads an operand or the frame.
"""

from limbsmith.isa.base import Instruction, MachineIsa, Pooled
from limbsmith.proof.failure import Unproved
from limbsmith.spec.target import Limits


def check_limits(instruction: Instruction, isa: MachineIsa, limits: Limits) -> None:
    for name in limits.reserved:
        if name in instruction.writes():
            raise Unproved(f"this writes {name}, which is reserved")
    if limits.execute_only and isa.pool_reach and Pooled in map(type, instruction.inputs):
        raise Unproved("this loads a constant from the code, which is execute-only")
