"""`pytest --quick` skips a test at the moment when it starts a process, and one that asks for `models`.

So there is no list of quick tests to keep up. Of a test with many values of `seed`, only 0 runs. A test
that computes for seconds needs the mark `slow`.
"""

import logging
import sys

import pytest

_STARTS_A_PROCESS = {"subprocess.Popen", "os.fork", "os.posix_spawn", "os.system"}  # Python's audit events


class _Refused(pytest.skip.Exception, KeyboardInterrupt):
    """An interrupt, as anything else would end only its asyncio task and leave the test waiting."""


def _may_be_quick(item):
    seed = item.callspec.params.get("seed") if hasattr(item, "callspec") else None
    return not ("models" in item.fixturenames or item.get_closest_marker("slow") or seed)


def _is_not_a_refusal(record):
    return not (record.exc_info and isinstance(record.exc_info[1], _Refused))


class Quick:
    def __init__(self):
        self._refusals = None  # a list while a test runs
        sys.addaudithook(self._refuse_processes)
        logging.getLogger("asyncio").addFilter(_is_not_a_refusal)

    def _refuse_processes(self, event, arguments):
        if event in _STARTS_A_PROCESS and self._refusals is not None:
            self._refusals.append(event)
            raise _Refused(event)

    def _skip_if_refused(self):
        self._refusals = refusals = []
        try:
            return (yield)
        except _Refused:  # a shared fixture raises it again for each test
            refusals.append("fixture")
        finally:
            self._refusals = None
            if refusals:  # even if the code under test caught the refusal
                pytest.skip("starts a process")

    def pytest_collection_modifyitems(self, items):
        items[:] = filter(_may_be_quick, items)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_setup(self):
        return (yield from self._skip_if_refused())

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self):
        return (yield from self._skip_if_refused())
