"""With little room, forgetting does all or nothing, and says which."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from dwellmark.errors import DwellmarkError
from dwellmark.gaze.learned_files import LEARNED_SUFFIX, calibrations_dir
from dwellmark.history.forgetting import forget
from dwellmark.library.articles import Source
from dwellmark.library.keeping import Passage, keep
from dwellmark.profile.database import backup_path
from dwellmark.profile.store import Profile
from dwellmark.wire.profile import Target
from support.readings import read_without_camera

# Python ignores the signal for a file that is too large, so the write fails as on a full disk.
WITH_FILE_LIMIT = """
import resource, sys
from dwellmark.errors import DwellmarkError
from dwellmark.history.forgetting import forget
from dwellmark.profile.store import Profile
from dwellmark.wire.profile import Target
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
try:
    forget(Profile(), Target(*sys.argv[2:]))
    print("forgot")
except DwellmarkError as error:
    print(error)
"""


@pytest.fixture
def profile(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))
    with closing(Profile()) as opened:
        for site, text in (("zoo", "The walrus sleeps."), ("river", "The otter swims.")):
            read_without_camera(opened, text, f"https://{site}.example/")
            keep(opened, Source(f"https://{site}.example/", site, "en"), Passage(text, "", "", 0))
        shutil.copy(opened.path, backup_path(opened.path, 1))
        calibrations_dir().mkdir()
        learned_file().write_text("taught")
        yield opened


def learned_file():
    return calibrations_dir() / f"camera{LEARNED_SUFFIX}"


def dump(profile):
    with profile.transaction() as db:
        return list(db.iterdump())


@pytest.mark.skipif(os.name == "nt", reason="Windows has no limit on the size of a file")
@pytest.mark.parametrize("target", [["all"], ["site", "zoo.example"]])
def test_the_report_is_true_however_little_room_there_is(profile, target):
    before, size, outcomes = dump(profile), profile.path.stat().st_size, set()
    for limit in (0, size // 2, size, 4 * size):
        command = [sys.executable, "-c", WITH_FILE_LIMIT, str(limit), *target]
        said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        outcomes.add(has_forgotten := said == "forgot\n")
        if has_forgotten:
            assert not any(b"walrus" in path.read_bytes() for path in profile.path.parent.glob("profile*"))
            assert learned_file().exists() == (target != ["all"])
            break
        assert said.startswith("nothing was forgotten: ")
        assert dump(profile) == before
        assert learned_file().exists() and backup_path(profile.path, 1).exists()
    assert outcomes == {False, True}


def test_having_no_room_to_tidy_up_afterwards_is_no_failure(profile):
    refused = []

    def refuse_vacuum(action, *_):
        if action == sqlite3.SQLITE_ATTACH:  # of the copy that VACUUM writes
            refused.append(action)
            return sqlite3.SQLITE_DENY
        return sqlite3.SQLITE_OK

    with profile.transaction() as db:
        db.set_authorizer(refuse_vacuum)
    assert forget(profile, Target("site", "zoo.example")).passages == 1
    assert refused
    assert b"walrus" not in profile.path.read_bytes()


def test_a_backup_that_cannot_be_deleted_is_named_and_the_rest_goes(profile):
    backup_path(profile.path, 2).mkdir()
    with pytest.raises(DwellmarkError, match=r"^it was forgotten, but .*format-2\.backup"):
        forget(profile, Target("all"))
    assert profile.count_pages() == 0
    assert not learned_file().exists()
    assert not backup_path(profile.path, 1).exists()
