"""Measures the inputs of `check`: drops each carry of a field's kernels in turn, in the emulator.

    python tests/dropped_carries.py bn254_p,p256 x86-64,cortex-m0plus

A mutant is one add-with-carry or subtract-with-borrow that always sees no carry. A survivor may
be harmless: its carry may never be set, or never reach the result.
"""

import argparse
import itertools
import re
import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random

import capstone
import unicorn
from unicorn import arm_const, x86_const

from limbsmith.api import generate
from limbsmith.verify.calls import Layout
from limbsmith.verify.emulated import EmulatedRunner, architecture_of
from limbsmith.verify.kernel_operations import kernel_operations
from limbsmith.verify.objects import compile_files, compiler_flags
from limbsmith.verify.plan import DEFAULT_SEED, default_cases, effort
from limbsmith.verify.toolchain import emulated_platform

X86_FLAGS, ARM_FLAGS = x86_const.UC_X86_REG_EFLAGS, arm_const.UC_ARM_REG_APSR_NZCV
# For each mnemonic: the flags register, its carry bit, and that bit's value for "no carry".
X86_DROPS = {"adcx?|sbb": (X86_FLAGS, 1, 0), "adox": (X86_FLAGS, 1 << 11, 0)}
ARM_DROPS = {"adc.*": (ARM_FLAGS, 1 << 29, 0), "(sbc|rsc).*": (ARM_FLAGS, 1 << 29, 1 << 29)}


def carries_run_by(runner, layout, call, isa):
    """Return the address, text and drop of each instruction that takes a carry in this call."""
    engine, blocks = runner.cpu.engine, set()
    hook = engine.hook_add(unicorn.UC_HOOK_BLOCK, lambda _, at, size, __: blocks.add((at, size)))
    runner.run(layout, [call])
    engine.hook_del(hook)
    if isa == "x86-64":
        decoder, drops = capstone.Cs(capstone.CS_ARCH_X86, capstone.CS_MODE_64), X86_DROPS
    else:
        mode = capstone.CS_MODE_ARM if isa == "arm" else capstone.CS_MODE_THUMB
        decoder, drops = capstone.Cs(capstone.CS_ARCH_ARM, mode), ARM_DROPS
    found, known_clear = set(), set()
    for at, size in sorted(blocks):
        for address, _, name, operands in decoder.disasm_lite(bytes(engine.mem_read(at, size)), at):
            drop = next((drop for x, drop in drops.items() if re.fullmatch(x, name)), None)
            # On x86-64 a pair of chains starts with xor, so the first of each takes no carry.
            if drop and drop not in known_clear:
                found.add((address, f"{name} {operands}", drop))
            if name == "xor":
                known_clear = set(drops.values())
            elif name in ("adcx", "adox"):
                known_clear.discard(drop)
            elif not name.startswith(("mov", "mulx", "lea")):
                known_clear = set()
    return found


def is_caught(runner, layout, cases, address, drop):
    engine, (register, bit, cleared) = runner.cpu.engine, drop

    def clear(*_):
        engine.reg_write(register, engine.reg_read(register) & ~bit | cleared)

    hook = engine.hook_add(unicorn.UC_HOOK_CODE, clear, begin=address, end=address)
    engine.ctl_remove_cache(address, address + 1)
    caught = any(layout.judge(values, call, *runner.run(layout, [call])) for values, call in cases)
    engine.hook_del(hook)
    engine.ctl_remove_cache(address, address + 1)  # translated code still calls the hook
    return caught


def uniform_cases(operation, random):
    while True:
        yield {name: random.randrange(x.below) for name, x in operation.inputs.items()}


def measure(prime, target, options, scratch):
    chosen = {"profile": options.profile, "reduction": options.reduction, "prove": False}
    manifest = generate(
        prime, name="x", target=target, output=scratch, field_only=True, **chosen
    ).manifest
    platform, architecture = emulated_platform(manifest.target), architecture_of(manifest.target)
    flags = compiler_flags(platform, manifest.profile)
    image = compile_files(
        [scratch / "x_fp_kernels.S"], platform, flags, scratch / "built"
    ).link_image()
    native = manifest.target.isa == "x86-64"
    count = options.cases or default_cases(manifest.field, native=native)

    caught = defaultdict(bool)
    for operation in kernel_operations(manifest):
        layout = Layout(operation, {}, 8 * architecture.word_bytes)
        stream = (
            uniform_cases(operation, Random(0))
            if options.uniform
            else operation.stream(options.seed)
        )
        inputs = itertools.islice(
            stream, effort(operation, manifest.field, count, native=native).cases
        )
        cases = [(values, layout.pack(values)) for values in inputs]
        scout, runner = (EmulatedRunner(image, architecture, "x", traced=False) for _ in range(2))
        for address, text, drop in carries_run_by(scout, layout, cases[0][1], manifest.target.isa):
            if not caught[address, text]:
                caught[address, text] = is_caught(runner, layout, cases, address, drop)

    print(f"{prime} on {target}: {sum(caught.values())} of {len(caught)} caught", flush=True)
    for address, text in sorted(site for site in caught if not caught[site]):
        print(f"  survived: {image.place(address)}  {text}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("primes", help="built-in ids, with commas between them")
    parser.add_argument("targets", help="assembly targets, with commas between them")
    parser.add_argument("--profile", default="fast")
    parser.add_argument("--reduction", default="auto")
    parser.add_argument("--cases", type=int)
    parser.add_argument("--seed", type=int, default=DEFAULT_SEED)
    parser.add_argument("--uniform", action="store_true", help="use uniform inputs, to compare")
    options = parser.parse_args()
    for prime, target in itertools.product(options.primes.split(","), options.targets.split(",")):
        with tempfile.TemporaryDirectory() as scratch:
            measure(prime, target, options, Path(scratch))


if __name__ == "__main__":
    main()
