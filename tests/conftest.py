"""Rules for every test: stay out of the developer's own profile and, in CI, never skip."""

import os
import tempfile

import pytest
from hypothesis import settings

settings.register_profile("steady", deadline=None, derandomize=True)
settings.load_profile("steady")


def pytest_configure(config):
    home = tempfile.TemporaryDirectory(prefix="dwellmark-tests-", ignore_cleanup_errors=True)
    config.add_cleanup(home.cleanup)
    os.environ["DWELLMARK_HOME"] = home.name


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
