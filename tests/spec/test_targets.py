import json
from dataclasses import replace
from pathlib import Path

import pytest

from limbsmith.errors import InputError
from limbsmith.spec.targets import find_target, load_targets, target_from_data, target_to_data

PROMISED = {
    "x86-64": ["x86_64", "amd64"],
    "x86-64-base": [],
    "armv5": ["armv5te"],
    "armv7-a": ["armv7"],
    "cortex-m4": ["armv7e-m"],
    "cortex-m4f": [],
    "cortex-m0plus": ["cortex-m0+", "m0+", "armv6-m"],
    "cortex-m0plus-mul32": [],
    "cortex-m0plus-mac": [],
    "cortex-m0plus-dropin": [],
    "cortex-m3": ["m3", "armv7-m"],
    "c32": [],
    "c64": [],
}


def target_file(folder: Path, *lines: str) -> Path:
    path = folder / "cores.yaml"
    path.write_text("\n".join(["format: 1", "targets:", *lines, ""]), encoding="utf-8")
    return path


@pytest.mark.parametrize("id", PROMISED)
def test_ids_and_aliases_are_found_in_any_case(id: str) -> None:
    assert {find_target(name.upper()).id for name in (id, *PROMISED[id])} == {id}


def test_an_unknown_target_suggests_the_nearest() -> None:
    with pytest.raises(InputError, match="Did you mean cortex-m4f"):
        find_target("cortex_m4f")


def test_a_cortex_m3_is_not_sent_to_code_that_it_cannot_run(tmp_path: Path) -> None:
    assert find_target("Cortex-M3").multiplier == "halfword"
    entry = "  a: {extends: %s, multiplier: umlal, cpu: cortex-m3}"
    assert find_target("a", target_file(tmp_path, entry % "cortex-m4")).cpu == "cortex-m3"
    with pytest.raises(InputError, match="has no FPU"):
        find_target("a", target_file(tmp_path, entry % "cortex-m4f"))


def test_extends_takes_absent_keys_and_timing_keys_but_not_aliases(tmp_path: Path) -> None:
    path = target_file(
        tmp_path,
        "  Slow: {extends: no-r9, Emulator: M0PLUS-MUL32, timing: {MULTIPLY: 32}}",
        "  no-r9: {extends: M0+, aliases: [N9], parking: [IP, lr, r8], size-budget: 4 * 1024}",
    )
    base = find_target("cortex-m0plus")
    assert find_target("slow", path) == replace(
        base,
        id="Slow",
        aliases=(),
        parking=("r12", "lr", "r8"),
        size_budget=4096,
        emulator="m0plus-mul32",
        timing=replace(base.timing, multiply=32),
    )
    assert find_target("n9", path).id == "no-r9"
    assert list(load_targets(path)) == [*load_targets(), "Slow", "no-r9"]


def test_a_file_may_adjust_a_built_in_target_under_its_own_name(tmp_path: Path) -> None:
    path = target_file(
        tmp_path, "  armv5: {extends: armv5, size_budget: 1}", "  b: {extends: armv5}"
    )
    assert find_target("armv5te", path) == replace(find_target("armv5"), size_budget=1)
    assert find_target("b", path).size_budget == 1
    assert find_target("armv7-a", path) == find_target("armv7-a")


@pytest.mark.parametrize(
    ("base", "line", "message"),
    [
        ("armv5", "regsters: []", "Did you mean registers"),
        ("armv5", "timing: {lod: 1}", "Did you mean load"),
        ("armv5", "isa: thumb", "Did you mean thumb"),
        ("armv5", "word_bits: 64", "needs word_bits 32"),
        ("c32", "word_bits: 16", "needs word_bits 32 or 64"),
        ("armv5", "multiplier: adx", "use umaal or umlal"),
        ("armv7-a", "emulator: arm926", "needs emulator armv7a"),
        ("m0+", "emulator: m4", "needs emulator m0plus"),
        ("x86-64", "emulator: m4", "takes no emulator"),
        ("c32", "cpu: cortex-m4", "takes no cpu"),
        ("armv5", "cpu:", "needs a cpu"),
        ("cortex-m4", "cpu: cortex-m3", "cannot run thumb2 with umaal: .*thumb2 with umlal"),
        ("cortex-m4", "cpu: cortex-m23", "it takes thumb1 with halfword"),
        ("armv7-a", "cpu: arm926ej-s", "it takes arm with umlal"),
        ("armv5", "cpu: cortex-m4", "cannot run arm with umlal"),
        ("armv5", "cpu: a -o b", "cannot be used"),
        ("armv5", "cpu: -x", "cannot be used"),
        ("armv5", "aliases: [a/b]", "cannot be used"),
        ("armv5", "aliases: [AMD64]", "already names the target x86-64"),
        ("armv5", "aliases: [a, a]", "already names the target mine"),
        ("armv5", "description: a */ b", "C comments"),
        ("armv5", "timing: {source: a\\}", "C comments"),
        ("armv5", "timing: {unit: volts}", "unknown unit"),
        ("armv5", "timing: {alu: -1}", "expected a cost"),
        ("armv5", "timing: {alu: nan}", "expected a cost"),
        ("armv5", "timing: {alu: 1e999}", "expected a cost"),
        ("armv5", "size_budget: -1", "whole number"),
        ("armv5", "registers: [r0, r1, r2, r3, r4, r5, r6, sp]", "cannot use sp"),
        ("armv5", "registers: [r0, r1, r2, r3, r4, r5, r12, ip]", "r12 is listed twice"),
        ("armv5", "registers: [r0, r1, r2, r3, r4, r5, r6]", "at least 8"),
        ("armv5", "registers: [r0, r1, r2, r4, r5, r6, r7, r8]", "without r3"),
        ("armv5", "parking: [s0]", "takes no parking"),
        ("cortex-m4", "parking: [s16]", "cannot use s16"),
        ("m0+", "registers: [r0, r1, r2, r3, r4, r5, r6, r8]", "cannot use r8"),
        ("m0+", "registers: [r0, r1, r2, r3, r4, r5]", "at least 7"),
        ("m0+", "parking: [r7]", "cannot use r7"),
        ("x86-64", "registers: [rax, rcx, rdx, rsi, rdi, r8, r9, rsp]", "cannot use rsp"),
        ("x86-64", "registers: [rax, rcx, rsi, rdi, r8, r9, r10, r11]", "without rdx"),
        ("x86-64", "parking: [r15]", "takes no parking"),
        ("c64", "registers: [r0]", "takes no registers"),
    ],
)
def test_a_wrong_key_is_refused_at_its_line(
    base: str, line: str, message: str, tmp_path: Path
) -> None:
    path = target_file(tmp_path, "  mine:", f"    extends: {base}", f"    {line}")
    with pytest.raises(InputError, match=f"(?s)cores.yaml:5: mine.*{message}"):
        load_targets(path)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["  a: {extends: b}", "  b: {extends: a}"], ":4: b.extends: .*cycle: a -> b -> a"),
        (["  a: {extends: a}"], ":3: a.extends: .*cycle: a -> a"),
        (["  a: {extends: armv55}"], ":3: a.extends: .*Did you mean armv5"),
        (["  a: {isa: c}"], ":3: a: missing keys: word_bits, multiplier"),
        (["  a: {timing: {alu: 1}}"], ":3: a.timing: missing keys: source"),
        (["  a: {extends: armv5, multiplier: umaal}"], ":3: a: .*takes its emulator from armv5"),
        (["  amd64: {extends: c64}"], ":3: amd64: .*already names the target x86-64"),
        ([f"  a{i}: {{extends: a{i + 1}}}" for i in range(999)], ":35: .*in a row"),
        ([f"  a{i}: {{extends: c32}}" for i in range(1001)], ":2: targets: too many"),
    ],
)
def test_a_wrong_file_is_refused(lines: list[str], message: str, tmp_path: Path) -> None:
    with pytest.raises(InputError, match=f"(?s)cores.yaml{message}"):
        load_targets(target_file(tmp_path, *lines))


def test_every_target_survives_a_manifest(tmp_path: Path) -> None:
    path = target_file(tmp_path, "  a: {extends: c32, timing: {alu: 0.00001, load: 0.00012345678}}")
    for target in load_targets(path).values():
        data = json.loads(json.dumps(target_to_data(target)))
        assert data == target_to_data(target)
        assert target_from_data(data, "manifest.json") == target


@pytest.mark.parametrize(
    "damage",
    [{"cpu": "a b"}, {"id": None}, {"registers": ["pc"]}, {"timing": 1}, {"extends": "c32"}],
)
def test_a_damaged_manifest_is_refused(damage: dict[str, object]) -> None:
    with pytest.raises(InputError, match=r"^manifest\.json: target"):
        target_from_data(target_to_data(find_target("armv5")) | damage, "manifest.json")
