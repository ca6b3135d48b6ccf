import re
from pathlib import Path

import pytest

from docs import commands

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


async def test_the_command_reference_is_current(stage):
    assert commands.PAGE.read_text(encoding="utf-8") == commands.page(stage.server.commands), "python -m docs.commands"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r'\]\((?!https?:)([^)#]+)[^)]*\)|src="([^"]+)"', page.read_text(encoding="utf-8"))
    assert [link for pair in links for link in pair if link and not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in readme] == []
