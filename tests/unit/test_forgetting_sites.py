"""Forgetting a site takes its editions, and forgetting an edition takes nothing else."""

from contextlib import closing

import pytest

from dwellmark.history.forgetting import forget
from dwellmark.history.preview import preview
from dwellmark.library.articles import Source
from dwellmark.library.keeping import Passage, keep
from dwellmark.profile.store import Profile
from dwellmark.wire.profile import Target
from support.readings import read_without_camera

SITES = {"example.org", "www.example.org", "m.example.org", "en.example.org", "en.m.example.org"}


@pytest.mark.parametrize(
    ("typed", "named", "gone"),
    [
        ("www.example.org", ("example.org",), SITES),
        ("m.example.org", ("m.example.org",), {"m.example.org", "en.m.example.org"}),
        ("en.m.example.org", ("en.m.example.org",), {"en.m.example.org"}),
        ("en.example.org", ("en.example.org", "en.m.example.org"), {"en.example.org", "en.m.example.org"}),
    ],
)
def test_only_the_named_sites_and_their_subdomains_go(tmp_path, monkeypatch, typed, named, gone):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))
    with closing(Profile()) as profile:
        for number, site in enumerate(sorted(SITES)):
            read_without_camera(profile, "The otter swims.", url := f"https://{site}/{number}")
            keep(profile, Source(url, "Otters", "en"), Passage("The otter swims.", "", "", 0))
        loss = preview(profile, Target("site", typed))
        assert (loss.names, loss.pages, loss.passages) == (named, len(gone), len(gone))
        forget(profile, Target("site", typed))
        with profile.transaction() as db:
            for table in ("pages", "articles"):
                assert {site for (site,) in db.execute(f"SELECT site FROM {table}")} == SITES - gone
