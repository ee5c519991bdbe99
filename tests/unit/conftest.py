import pickle
from contextlib import closing

import pytest

from dwellmark.host.camera import calibration
from dwellmark.profile.store import Profile
from dwellmark.settings import change_settings


@pytest.fixture
def new_profile(models, tmp_path, monkeypatch):
    """An empty one, with the encoder, the word vectors and the reranker installed."""
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path / "home"))
    with closing(Profile()) as opened:
        yield opened


@pytest.fixture(params=["encoder", "vectors off"])
def either_model(request, new_profile):
    change_settings(use_vectors=request.param == "encoder")


_fits = {}


@pytest.fixture
def fits_remembered(monkeypatch):
    """Fitting a calibration takes a second, and many tests begin with the same one."""
    fit = calibration.fit_to_targets

    def fit_once(*arguments):
        if (key := pickle.dumps(arguments)) not in _fits:
            _fits[key] = fit(*arguments)
        return _fits[key]

    monkeypatch.setattr(calibration, "fit_to_targets", fit_once)
