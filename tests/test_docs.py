import re

import pytest
from docs_runner import NEEDS_TOOLS, PAGES, check_page
from support import ROOT

import refml


@pytest.mark.parametrize("page", [p for p in PAGES if p not in NEEDS_TOOLS], ids=lambda p: p.name)
def test_the_examples(page, tmp_path, monkeypatch):
    check_page(page, tmp_path, monkeypatch)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links(page):
    links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_api_page_has_every_public_name():
    text = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in refml.__all__ if f"`{name}" not in text] == []
