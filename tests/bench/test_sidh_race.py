"""Contestants in SIDH are timed only if they agree. No peer is fetched here."""

from dataclasses import replace

import pytest
from folders import Folder, Folders
from rows import EXCHANGE, ROWS, SIDH_OPERATIONS
from run import selected
from sidh_race import SidhContestant, sidh_race

from limbsmith.errors import CheckError
from limbsmith.spec.targets import find_target
from limbsmith.verify.rig import runs_natively


@pytest.fixture(scope="module")
def toy(tmp_path_factory: pytest.TempPathFactory) -> SidhContestant:
    if not runs_natively(find_target("x86-64")):
        pytest.skip("this CPU cannot run x86-64 code")
    folders = Folders(tmp_path_factory.mktemp("race"), ["--no-fuse"], prove=False)
    loaded = folders.loaded(Folder("x86-64", "sidh_toy", "fast"))
    assert loaded.manifest.isogeny
    return SidhContestant("ours", "", "", loaded.library, loaded.manifest.isogeny)


@pytest.mark.slow
def test_an_exchange_takes_the_sum_of_its_operations(toy: SidhContestant) -> None:
    contestants = [toy, replace(toy, name="rival")]
    times = sidh_race(contestants, cases=2, seconds=0)
    for c in contestants:
        parts = [times[x].nanoseconds[c] for x in SIDH_OPERATIONS]
        assert min(parts) > 0 and times[EXCHANGE].nanoseconds[c] == sum(parts)


def test_a_rival_with_other_keys_is_named_and_not_timed(toy: SidhContestant) -> None:
    # Read in the wrong order, its exchanges still succeed, but with other numbers.
    rival = replace(toy, name="rival", byte_order="little")
    with pytest.raises(CheckError, match="sidh_public_a of ours differs from that of rival"):
        sidh_race([toy, rival], cases=1, seconds=0)


def test_one_word_selects_the_isogeny_rows_and_no_others() -> None:
    wanted = [row for row in ROWS if row.id.startswith(("sike_", "sidh_", "csidh_"))]
    assert [row for row in ROWS if selected(row, ["sidh"])] == wanted != []
