"""Rules for every test: stay out of the developer's own home and, in CI, never skip."""

import gc
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from support import own_home
from support.quick import Quick

settings.register_profile(
    "steady", deadline=None, derandomize=True, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("steady")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="skip tests that need a process or a model")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: computes for seconds, so --quick skips it")
    home = tempfile.TemporaryDirectory(prefix="dwellmark-tests-", ignore_cleanup_errors=True)
    config.add_cleanup(home.cleanup)
    own_home.move_into(Path(home.name), with_models=not config.option.quick)
    if config.option.quick:
        os.environ.pop("CI", None)  # here skipping is the point
        config.pluginmanager.register(Quick())


@pytest.fixture(scope="session")
def models():
    """For a test that needs the encoder, the word vectors, the reranker or the face model."""
    if not own_home.PREPARED_MODELS.is_dir():
        pytest.fail(f"There are no models in {own_home.PREPARED_MODELS}. `./dev test` puts them there.")


def fail_if_skipped_in_ci(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped in CI. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported here stays to the end, so the garbage collector need not keep searching it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()
