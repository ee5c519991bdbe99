"""The host process, as the browser meets it."""

import json
import sys
from pathlib import Path

import jsonschema
import pytest
from referencing import Registry

from support.host import Host, now_ms, page_message
from support.readings import words_read

SHARED = Path(__file__).parents[2] / "shared"
OTTERS = "Otters float on their backs all day and crack shells on their chests."


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))
    return tmp_path


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("home")) as running:
        yield running


def follows_the_schemas(message, side):
    schemas = {path.name: json.loads(path.read_text()) for path in SHARED.glob("protocol/*.schema.json")}
    sides = [
        {"$ref": f"{name}#/definitions/{side}"} for name in schemas if side in schemas[name]["definitions"]
    ]
    registry = Registry().with_contents(schemas.items())
    return jsonschema.Draft7Validator({"oneOf": sides}, registry=registry).is_valid(message)


def test_the_example_conversation_is_valid_and_is_what_the_host_says(home):
    def without_figures(value):
        if isinstance(value, dict):
            return {k: without_figures(v) for k, v in value.items() if k not in ("score", "vectors")}
        return [without_figures(item) for item in value] if isinstance(value, list) else value

    with Host(home, greet=False) as host:
        for line in (SHARED / "examples/conversation.jsonl").read_text(encoding="utf-8").splitlines():
            to, message = json.loads(line).values()
            assert follows_the_schemas(message, "Request" if to == "host" else "Reply"), message
            if to == "host":
                host.send(message)
            else:
                reply = host.receive()
                assert follows_the_schemas(reply, "Reply")
                assert without_figures(reply) == without_figures(message)


def test_another_protocol_version_is_refused_with_the_cure(home):
    with Host(home, greet=False) as host:
        reply = host.ask("hello", protocol=99, version="9.0")
        assert reply["code"] == "protocol_mismatch"
        assert "dwellmark install" in reply["message"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"\xff\xfe",
        b'{"type": "launch"}',
        b'{"type": "away", "tab": 1, "t": NaN}',
        b'{"type": "close"}',
    ],
)
def test_a_bad_message_gets_an_error_and_the_host_goes_on(host, body):
    host.send(body)
    assert host.receive()["code"] == "bad_message"
    assert host.ask("ping")["type"] == "done"


def test_offsets_are_utf16_units_both_ways(host):
    paragraphs = ["😀😀 Otters → float on their backs all day, ä…", "Herons 𝒳 stand still in the shallows."]
    host.send(page_message(paragraphs))
    units = "\n\n".join(paragraphs).encode("utf-16-le")
    picks = host.summarize(ratio=1)["picks"]
    assert [units[2 * p["start"] : 2 * p["end"]].decode("utf-16-le") for p in picks] == paragraphs


def test_a_reply_over_one_megabyte_arrives_whole(host):
    paragraphs = [f"Otter {index} said " + "ä→" * 2000 + " today." for index in range(120)]
    host.send(page_message(paragraphs, record=False))
    assert [pick["text"] for pick in host.summarize(ratio=1, method="paper")["picks"]] == paragraphs
    assert max(host.frame_sizes) <= 2**20 < sum(host.frame_sizes)


def test_a_library_that_prints_does_not_harm_the_protocol(home):
    noisy = """
import os, runpy, sys
class Noisy:
    def find_spec(self, name, path=None, target=None):
        if name in ("msgspec", "numpy"):
            print("hello", flush=True)
            os.write(1, b"\\n")
sys.meta_path.insert(0, Noisy())
runpy.run_module("dwellmark.host", run_name="__main__")
"""
    with Host(home, [sys.executable, "-c", noisy]) as host:
        host.send(page_message([OTTERS]))
        assert host.summarize()["picks"][0]["text"] == OTTERS


def test_only_what_was_on_screen_in_a_recorded_tab_is_stored_when_the_browser_quits(home):
    with Host(home) as host:
        host.send(page_message(["Otters float.", "Herons stand."], tab=1))
        host.send(page_message(["Secret diagnosis."], tab=2, record=False))
        host.send(page_message(["Unopened article."], tab=3))
        start = now_ms() - 6000
        host.show([0, 13], start, tab=1)
        host.send({"type": "away", "tab": 1, "t": start + 2000})
        host.show([0, 17], start + 2000, tab=2)
        host.send({"type": "selected", "tab": 2, "span": [0, 17], "copied": True})
        assert host.finish() == 0
    assert words_read() == {"otter": 1, "float": 1}
    assert b"diagnosis" not in (home / "profile.sqlite").read_bytes()


def test_a_damaged_profile_is_named_and_kept_and_summaries_still_work(home):
    (home / "profile.sqlite").write_bytes(b"not a database" * 100)
    with Host(home) as host:
        host.send(page_message([OTTERS]))
        host.show([0, 13], now_ms() - 2000)
        reply = host.summarize()
    assert reply["picks"][0]["text"] == OTTERS
    assert "is damaged" in reply["warning"]
    assert (home / "profile.sqlite").read_bytes() == b"not a database" * 100
