import os

import pytest
from hypothesis import HealthCheck, settings

from refml.cli.main import main

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "long", settings.get_profile("quick"), max_examples=5000, derandomize=False
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command in a scratch folder, checks its status, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        found = main([str(argument) for argument in arguments])
        out, run.err = capsys.readouterr()
        assert found == status, run.err
        if status == 2:
            assert run.err.startswith("refml: ") and run.err.count("\n") == 1
        return run.err if status == 2 else out

    return run
