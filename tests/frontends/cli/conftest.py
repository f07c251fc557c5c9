import json

import pytest
from click.testing import CliRunner

from kibitz.frontends.cli.group import cli


@pytest.fixture
def kibitz(monkeypatch):
    """Runs a command in this process. With --json, `.rows` has what it printed."""
    # Commands that a plugin adds must not outlive the test.
    monkeypatch.setattr(cli, "commands", {})

    def run(*arguments, lines=(), status=0, **settings):
        text = lines if isinstance(lines, bytes) else "".join(f"{line}\n" for line in lines)
        result = CliRunner(**settings).invoke(
            cli, list(map(str, arguments)), text, catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        if "--json" in arguments:
            result.rows = [json.loads(line) for line in result.stdout.splitlines()]
        return result

    return run


@pytest.fixture
def play(kibitz):
    """Gives the answer to each line."""
    return lambda *arguments, lines: (
        kibitz("play", *arguments, "--text", "--json", lines=lines).rows
    )
