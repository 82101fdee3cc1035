import pytest

from tests.audio.bench import Bench
from tetris_app.audio import tune_file


@pytest.fixture
def bench(monkeypatch):
    return Bench(monkeypatch)


@pytest.fixture
def write_tune(monkeypatch, tmp_path):
    """`write_tune(text)` puts this in place of the first tune."""
    (tmp_path / "tunes").mkdir()

    def write_tune(text):
        monkeypatch.setattr(tune_file, "__file__", str(tmp_path / "tune_file.mpy"))
        data = text.encode() if isinstance(text, str) else text
        (tmp_path / "tunes" / "bricks.txt").write_bytes(data)

    return write_tune
