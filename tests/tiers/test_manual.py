"""The pages whose examples need Node.js or scikit-learn."""

import pytest
from docs_runner import NEEDS_TOOLS, check_page


@pytest.mark.parametrize("page", NEEDS_TOOLS, ids=lambda page: page.name)
def test_the_examples(page, tmp_path, monkeypatch):
    check_page(page, tmp_path, monkeypatch)
