"""Every link of the manual leads somewhere, and every page can be found."""

import re
from collections import Counter

import pytest

from docs.markdown_pages import PAGES, ROOT, code_spans, prose

INDEX = ROOT / "docs" / "README.md"
SOURCE_FOLDERS = ("bench", "examples", "gen", "runtime", "specs", "templates")


def below(*folders):
    return [x for name in folders for x in (ROOT / name).rglob("*") if "__pycache__" not in x.parts]


def anchors(page):
    """As GitHub makes them: a repeated heading gets a number."""
    seen = Counter()
    for heading in re.findall(r"(?m)^#+ (.+)", prose(page.read_text(encoding="utf-8"))):
        anchor = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


def links(page):
    text = re.sub(r"`[^`]+`", "code", prose(page.read_text(encoding="utf-8")))
    return [x for x in re.findall(r"\]\(([^)\s]+)\)", text) if not re.match("https?://", x)]


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_each_link_and_anchor_exists(page):
    assert [link for link in links(page) if not leads_somewhere(page, link)] == []


def test_the_index_lists_every_page():
    others = {page.name for page in PAGES} - {INDEX.name}
    assert others - set(links(INDEX)) == set()


def test_each_source_that_a_page_names_exists():
    """A page may leave out the start of a path, as in `emit/layers/layer.py`."""
    known = "".join(f"{x}\n" for x in below(*SOURCE_FOLDERS, "tests"))
    path = re.compile(rf"[\w/]+\.py|({'|'.join(SOURCE_FOLDERS)}|tests|kernels|verify)/[\w./]+")
    spans = {(x.name, span) for x in PAGES for span in code_spans(x.read_text(encoding="utf-8"))}
    named = {(page, span.rstrip("/")) for page, span in spans if path.fullmatch(span)}
    assert named and {(page, x) for page, x in named if f"/{x}\n" not in known} == set()


def test_each_page_that_the_source_names_exists():
    texts = [x.read_text(errors="replace") for x in below(*SOURCE_FOLDERS) if x.is_file()]
    named = {name for text in texts for name in re.findall(r"\bdocs/[\w-]+\.md", text)}
    assert named and {name for name in named if not (ROOT / name).exists()} == set()


def test_the_manual_names_every_make_target():
    phony = " ".join(re.findall(r"(?m)^\.PHONY:(.*)", (ROOT / "Makefile").read_text())).split()
    page = (ROOT / "docs" / "contributing.md").read_text(encoding="utf-8")
    assert phony and [x for x in phony if f"`make {x}`" not in page] == []
