"""Points as affine coordinates, as bytes and compressed, and all that the decoders refuse."""

import pytest

from runtime.group_library import BUILDS, Group, library_of

REFUSED = "refused"
every_group = pytest.mark.parametrize(
    "group", [f"{build}.{name}" for build in BUILDS for name in ("g1", "g2")], indirect=True
)


@pytest.fixture(scope="module")
def group(request) -> Group:
    build, name = request.param.split(".")
    return getattr(library_of(build, request), name)


@every_group
def test_each_form_round_trips_and_only_on_curve_decoders_take_outsiders(group: Group) -> None:
    points, library = group.awkward_points(), group.library
    for a in (*points, *(group.times(-1, x) for x in points)):
        strict = REFUSED if group.times(group.r, a) else a
        for form, data in (("bytes", group.plain(a)), ("compressed", group.compressed(a))):
            assert library.written(f"{group.name}_to_{form}", len(data), group.struct(a)) == data
            assert group.decode(f"from_{form}_on_curve", data) == a
            assert group.decode(f"from_{form}", data) == strict

        x, y = library.host.junk(group.degree), library.host.junk(group.degree)
        library.call(f"{group.name}_to_affine", x, y, group.struct(a))
        assert x.raw + y.raw == group.coordinates(*(a or ((0, 0), (0, 0)))).raw
        assert group.decode("from_affine_on_curve", x, y) == a
        assert group.decode("from_affine", x, y) == strict


@every_group
def test_bytes_off_the_curve_or_out_of_range_are_refused(group: Group) -> None:
    x, y = group.generator
    bad = [group.plain((x, group.fp2.add(y, y)))]
    for good in (group.plain(group.generator), group.plain(None)):
        for start in range(0, len(good), group.width):
            end = start + group.width
            if (same := int.from_bytes(good[start:end]) + group.p) < 256**group.width:
                bad.append(good[:start] + same.to_bytes(group.width) + good[end:])
    for data in bad:
        assert group.decode("from_bytes", data) == REFUSED
        assert group.decode("from_bytes_on_curve", data) == REFUSED


@pytest.mark.parametrize("group", ["r_13.g1", "r_13.g2", "r_601.g1"], indirect=True)
def test_just_the_strings_that_the_encoder_writes_are_accepted(group: Group) -> None:
    finite = [a for point in group.points() for a in (point, group.times(-1, point))]
    written = {group.compressed(a): a for a in (None, *finite)}
    assert len(written) == group.cofactor * group.r
    # Every first byte, before the tails of the points with y = 0 and of a few other numbers.
    tails = {data[1:] for data, a in written.items() if a is None or a[1] == (0, 0)}
    tails |= {bytes([x % 256]) * (group.degree * group.width - 1) for x in (1, 2, group.p, 255)}
    for data in {*written, *(bytes([first]) + tail for first in range(256) for tail in tails)}:
        assert group.decode("from_compressed_on_curve", data) == written.get(data, REFUSED)


@pytest.mark.parametrize("group", ["alt_bn128.g1", "order_4.g2"], indirect=True)
def test_a_leading_byte_holds_nothing_but_the_flags(group: Group) -> None:
    for a in (None, group.generator):
        data = group.compressed(a)
        assert len(data) == 1 + group.degree * group.width
        accepted = {
            first
            for first in range(256)
            if group.decode("from_compressed_on_curve", bytes([first]) + data[1:]) != REFUSED
            and (a or first & 0x40)  # x = 0 may also be that of a finite point
        }
        assert accepted == ({0x80, 0xA0} if a else {0xC0})


@pytest.mark.parametrize("group", ["bls12_381.g1"], indirect=True)
def test_known_traps_of_the_bls12_381_format(group: Group) -> None:
    def encoded(flags: int, x: int) -> bytes:
        return (flags << 376 | x).to_bytes(48)

    assert group.compressed(group.generator).hex().startswith("97f1d3a73197d794")
    assert group.decode("from_compressed", encoded(0xC0, 0)) is None
    for flags, x in ((0xC0, 1), (0xE0, 0), (0x80, group.p), (0xC0, group.p), (0x80, 1), (0x40, 0)):
        assert group.decode("from_compressed_on_curve", encoded(flags, x)) == REFUSED
    for x in (0, 4):
        assert group.decode("from_compressed_on_curve", encoded(0x80, x))[0] == (x, 0)
        assert group.decode("from_compressed", encoded(0x80, x)) == REFUSED
