"""Holds a program to a file of tests/data/vectors, through bytes alone."""

from known_answers import read_vectors
from limbsmith.maths.pairing.reference_fp12 import fp12_over


def _numbers(value):
    return [int(value, 16)] if isinstance(value, str) else [x for y in value for x in _numbers(y)]


def match_vectors(program, curve_id, part=slice(None)):
    """Return how many cases there were. `part` picks from each list."""
    vectors = read_vectors(curve_id)
    p, r, beta, power = (int(vectors[x], 16) for x in ("p", "r", "beta", "fast_power"))
    fp12, cases = fp12_over(p, beta, tuple(_numbers(vectors["xi"]))), 0

    def encoded(group, point):
        return program.encode(_numbers(point) if point else [0] * 2 * int(group[1]))

    def decoded(group, point, suffix=""):
        return program.call(
            f"{group}_from_bytes{suffix}", program.room(group), encoded(group, point)
        )

    for group in ("g1", "g2"):
        generator = program.make(group, f"{group}_generator")
        assert program.to_bytes(group, generator) == encoded(group, vectors[group]), group
        for case in vectors[f"{group}_mul"][part]:
            k = int(case["k"], 16).to_bytes((r.bit_length() + 7) // 8)
            multiple = program.make(group, f"{group}_mul", generator, k, len(k))
            assert program.to_bytes(group, multiple) == encoded(group, case["point"]), (group, k)
            cases += 1
        if outside := vectors[f"{group}_outside"]:
            refused = decoded(group, outside)
            assert not refused.returned and not any(refused.buffers[0]), f"{group}_outside"
            assert decoded(group, outside, "_on_curve").returned, f"{group}_outside"
            cases += 1

    for case in vectors["pairings"][part]:
        replies = decoded("g1", case["P"]), decoded("g2", case["Q"])
        assert all(x.returned for x in replies), f"the points of a = {case['a']}"
        exact = _numbers(case["e"])
        fast = fp12.to_tower(fp12.pow(fp12.from_tower(exact), power))
        for function, wanted in (("pairing_exact", exact), ("pairing", fast)):
            e = program.make("gt", function, *(x.buffers[0] for x in replies))
            assert program.to_bytes("gt", e) == program.encode(wanted), (function, case["a"])
            cases += 1
    return cases
