from contextlib import closing

import pytest

from dwellmark.profile.store import Profile
from dwellmark.semantics import ms_marco
from dwellmark.semantics.build import prepare_default_vectors
from dwellmark.settings import change_settings


@pytest.fixture(scope="session")
def models():
    prepare_default_vectors(lambda done, total: None)
    ms_marco.keep_model()


@pytest.fixture
def new_profile(models, tmp_path, monkeypatch):
    """An empty one, with the encoder, the word vectors and the reranker installed."""
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path / "home"))
    with closing(Profile()) as opened:
        yield opened


@pytest.fixture(params=["encoder", "vectors off"])
def either_model(request, new_profile):
    change_settings(use_vectors=request.param == "encoder")
