"""Names the instruction behind a fault."""

from dataclasses import replace

from limbsmith.diff.building.built import Program
from limbsmith.diff.findings import Finding, Kind, Place
from limbsmith.diff.running.batches import AbsentSymbolError, CallError
from limbsmith.diff.subject import Aliasing, Case, Function
from limbsmith.diff.tracing.traces import Access, read_accesses
from limbsmith.diff.tracing.watcher import Watcher
from limbsmith.verify.emulation.memory import BUFFERS
from limbsmith.verify.emulation.probe import Stop

_EVENTS = 1 << 20
_ALL_BITS, _DIRECTION_FLAG = 2**64 - 1, 0x400


def locate(program: Program, function: Function, finding: Finding) -> Finding:
    """Run a finding's case again, and add its Place if a trace can show one."""
    if not program.emulates(function):
        return finding
    case, aliasing = finding.case, finding.aliasing
    if finding.kind not in ("register", "memory", "crash", "aliasing", "hang") or (
        finding.place and (finding.kind != "crash" or program.native)
    ):
        return finding
    try:
        watcher = Watcher(program, function, _EVENTS, traced=finding.kind != "hang")
        if finding.kind == "aliasing":
            return _overwritten_input(watcher, finding)
        _, fault = watcher.run(case, aliasing, whole=True)
    except (AbsentSymbolError, CallError):
        return finding
    strays = [x for x in stray_accesses(watcher, case, aliasing).values() if x.kind == "memory"]
    if finding.kind == "memory":
        return strays[0] if strays else finding
    if fault and fault.kind == finding.kind:
        placed = place_fault(watcher, fault)
        if finding.kind == "register":
            return placed
        return replace(finding, place=placed.place)
    # The emulator may bear an access that crashes natively.
    return (
        replace(finding, place=strays[0].place) if strays and finding.kind == "crash" else finding
    )


def stray_accesses(watcher: Watcher, case: Case, aliasing: Aliasing) -> dict[Stop, Finding]:
    """Return the last traced call's first stray write, stray read and access below sp."""
    frame, found = watcher.emulator.frame(watcher.function, aliasing), {}
    for why in (Stop.STRAY_WRITE, Stop.STRAY_READ, Stop.BELOW_SP):
        if (stray := watcher.probe.state.strays[why]).pc:
            offset = stray.address - BUFFERS
            within = next((x for x in frame.buffers if offset in x.span), None)
            if within and why != Stop.BELOW_SP and (within.writable or why == Stop.STRAY_READ):
                offset = within.span.stop  # it starts in bounds, and runs over the end
            in_frame = 0 <= offset < len(frame.pristine) and frame.buffers
            deed = watcher.probe.describe(why, frame.describe(offset) if in_frame else None)
            kind: Kind = "stack" if why == Stop.BELOW_SP else "memory"
            found[why] = Finding(kind, f"it {deed}", case, aliasing, _place(watcher, stray.pc))
    return found


def place_fault(watcher: Watcher, fault: Finding) -> Finding:
    """Take a fault of the last call."""
    if fault.kind == "crash":
        return replace(fault, place=_place(watcher, _crashed_at(watcher)) or fault.place)
    if fault.kind != "register":
        return fault
    architecture = watcher.emulator.cpu.architecture
    registers = [
        *((name, x, _ALL_BITS) for name, x in architecture.saved.items()),
        ("sp", architecture.sp, _ALL_BITS),
        ("the direction flag", architecture.flags[0], _DIRECTION_FLAG),
    ]
    unrestored = watcher.emulator.structure(watcher.function, fault.aliasing).detail
    (_, place), *others = (
        (name, _last_writer(watcher, fault, register, bits))
        for i, (name, register, bits) in enumerate(registers)
        if unrestored >> i & 1
    )
    more = "".join(f"; {name} was last written by {x}" for name, x in others if x != place)
    return replace(fault, message=fault.message + more, place=place)


def _crashed_at(watcher: Watcher) -> int:
    """Unicorn's own pc may be that of the block, and it runs on past a fault in an IT block."""
    state, mapped = watcher.probe.state, list(watcher.emulator.cpu.engine.mem_regions())
    for stray in (state.strays[Stop.STRAY_WRITE], state.strays[Stop.STRAY_READ]):
        if stray.pc and not any(first <= stray.address <= last for first, last, _ in mapped):
            return int(stray.pc)
    return int(state.pc)


def _last_writer(watcher: Watcher, fault: Finding, register: int, bits: int) -> Place | None:
    state = watcher.probe.state
    state.watched, state.watched_bits = register, bits
    watcher.run(fault.case, fault.aliasing, whole=True)
    state.watched = 0
    return _place(watcher, state.changed_at)


def _overwritten_input(watcher: Watcher, finding: Finding) -> Finding:
    """With the operands apart, each access shows which it means. Together, which still happen."""
    watcher.run(finding.case, finding.aliasing)
    together = {x.pc for x in read_accesses(watcher.trace(finding.case).accesses)}
    watcher.run(finding.case)
    buffers = watcher.emulator.frame(watcher.function).buffers
    shared = [x for x in buffers if x.names[0] in list(finding.aliasing)]
    stores: dict[int, Access] = {}  # the last to each byte of the result
    for access in read_accesses(watcher.trace(finding.case).accesses):
        start = access.span.start - BUFFERS
        buffer = next((x for x in shared if start in x.span), None)
        if not buffer or access.pc not in together:
            continue
        offsets = range(start - buffer.span.start, start - buffer.span.start + len(access.span))
        if access.writes:
            stores |= dict.fromkeys(offsets, access)
        elif (
            not buffer.writable and (offset := next(filter(stores.get, offsets), None)) is not None
        ):
            message = (
                f"{finding.message}; this store overwrites byte {offset} of {buffer.names[0]} "
                f"before {_place(watcher, access.pc)} reads it"
            )
            return replace(finding, message=message, place=_place(watcher, stores[offset].pc))
    return finding


def _place(watcher: Watcher, pc: int) -> Place | None:
    return watcher.emulator.program.place(pc) if pc else None
