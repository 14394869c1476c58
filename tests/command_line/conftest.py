import pytest
from click.testing import CliRunner

from commensura.command_line import commensura


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command on in.csv, in a scratch folder."""
    monkeypatch.chdir(tmp_path)

    def run(command, content, *options):
        (tmp_path / "in.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return CliRunner().invoke(commensura, [command, "in.csv", *options], catch_exceptions=False)

    return run
