"""Holds a folder to every value in a file of eta vectors."""

from itertools import cycle, islice


def _cases(library, cases):
    def encoded(key, value):
        return int(value, 16) if key == "k" else library.encode(value)

    assert cases
    return [{key: encoded(key, value) for key, value in case.items()} for case in cases]


def match_field(library, vectors):
    cases = _cases(library, vectors["field"])
    cases = list(islice(cycle(cases), max(len(cases), library.lanes + 1)))
    operations = {x: x for x in ("add", "sub", "mul", "inv")}
    for key, name in (operations | {"frob": library.frobenius, "root": library.root}).items():
        columns = [[x[y] for x in cases] for y in ("ab" if key in ("add", "sub", "mul") else "a")]
        expected = [x[key] or bytes(library.width) for x in cases]
        rows = zip(*columns, strict=True)
        assert [library.compute("gf", f"gf_{name}", *x) for x in rows] == expected, name
        if key != "sub":
            assert library.batch(name, *columns) == expected, name
        for at in range(0, len(cases), library.lanes) if library.lanes_field else ():
            part = slice(at, at + library.lanes)
            assert library.in_lanes(name, *(x[part] for x in columns)) == expected[part], name


def match_tower(library, vectors):
    for x in _cases(library, vectors["tower"]):
        assert library.compute("gfk", "gfk_mul", x["a"], x["b"]) == x["mul"]
        assert library.compute("gfk", "gfk_inv", x["a"]) == x["inv"]
        assert library.compute("gfk", "gfk_pow_q", x["a"]) == x["pow_q"]
        assert library.compute("gfk", "eta_final_exp", x["a"]) == x["final_exp"]


def match_points(library, vectors):
    for x in _cases(library, vectors["point_add"]):
        assert library.compute("eta_point", "eta_point_add", x["P"], x["Q"]) == x["sum"]
    for i, x in enumerate(_cases(library, vectors["scalar_mul"])):
        assert library.multiply(x["P"], x["k"], padding=i % 2) == x["kP"]


def known_pairings(library, vectors):
    return [((x["P"], x["Q"]), x["e"]) for x in _cases(library, vectors["pairings"])]


def match_pairings(library, vectors):
    cases = known_pairings(library, vectors)
    assert [library.pairing(*pair) for pair, _ in cases] == [e for _, e in cases]
    # One pair in six has an identity, which takes no lane. This fills the lanes, and some more.
    batch = list(islice(cycle(cases), max(len(cases), library.lanes * 5 // 4 + 2)))
    assert library.pairings([pair for pair, _ in batch]) == [e for _, e in batch]


def match_vectors(library, vectors):
    assert library.field.terms == tuple(map(tuple, vectors["modulus"]))
    assert library.call("selftest").returned
    for match in (match_field, match_tower, match_points, match_pairings):
        match(library, vectors)
