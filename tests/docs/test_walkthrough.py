"""The reader of pages lets nothing slip by."""

import os

import pytest

from docs.walkthrough import Reader


def fenced(language, text):
    return f"```{language}\n{text}\n```\n"


@pytest.fixture
def follow(tmp_path):
    (tmp_path / "root").mkdir()
    return Reader(tmp_path / "root", dict(os.environ), "make lint\n# make bench\n").follow


def test_commands_share_a_shell_and_read_the_files_of_the_page(follow, tmp_path):
    follow(
        fenced("sh", "make lint\nmkdir a && cd a\nexport WORD=two\nfalse  # exits with 1")
        + fenced("yaml", "# list.yaml\n- one")
        + fenced("sh", "tail -1 list.yaml\necho $WORD \\\n    and three | tee last")
        + fenced("text", "two   ... three\n- one")
        + "As `tail -1` shows."
    )
    assert (tmp_path / "root" / "a" / "last").read_text() == "two and three\n"


@pytest.mark.parametrize(
    ("page", "complaint"),
    [
        (fenced("sh", "true\nfalse | cat"), "exited 1"),
        (fenced("sh", "true  # exits with 1"), "exited 0"),
        (fenced("sh", "make bench"), "exited"),
        (fenced("sh", "mkdir a && cd a\nmake lint"), "exited"),
        (fenced("sh", "echo one two") + fenced("text", "one"), "not printed: one"),
        (fenced("console", "$ false"), "no command, output or named file"),
        (fenced("sh", "echo one") + "Then `echo two`.", "`echo two` is never run"),
        (fenced("c", "/* a.c */\nint f(void) { return a; }"), "a.c\nexited"),
    ],
)
def test_a_wrong_page_fails(follow, page, complaint):
    with pytest.raises(AssertionError, match=complaint):
        follow(page)
