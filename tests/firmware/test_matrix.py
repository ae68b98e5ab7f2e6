"""A folder fits anyone's build."""

import pytest

from firmware import matrix
from firmware.answers import answers_image
from firmware.images import boot


def pytest_generate_tests(metafunc):
    cases = matrix.full() if metafunc.config.getoption("full") else matrix.sample()
    quick = [pytest.param(x, marks=pytest.mark.quick) for x in matrix.quick()]
    metafunc.parametrize("case", [*quick, *cases], ids=str)


def test_it_builds_with_no_warning_or_library_then_boots_and_is_right(folder, case, tmp_path):
    (curve_id, options), build = matrix.FOLDERS[case.kind], case.build
    generated = folder(curve_id, build.target, **options)

    image, wanted = answers_image(build, generated, curve_id, tmp_path)

    assert boot(build.board, image) == wanted
