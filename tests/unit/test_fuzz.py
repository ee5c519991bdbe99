"""Broken frames, messages and records get an error that names a cause, and never an internal one."""

import asyncio
import base64
import copy
import io
import json
import random
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dwellmark.errors import DwellmarkError
from dwellmark.history.summarizer import Summarizer
from dwellmark.host.transport import rate
from dwellmark.host.transport.connection import Connection
from dwellmark.host.transport.framing import frame, read_frames
from dwellmark.inputs.records import parse_records
from dwellmark.salience.methods import find_salience
from dwellmark.wire.limits import MAX_MESSAGE_BYTES
from support.articles import TOWN_NEWS
from support.host import HELLO, Host, now_ms, page_message
from support.pdf_files import make_pdf
from support.readings import gaze_along, lay_out

ROUNDS = 600
COMMENTS = [{"id": "c", "author": "a", "parent": "p", "text": f"> {TOWN_NEWS[1]}\nNo."}]
PAGE = page_message(["🙂 Town", *TOWN_NEWS[:3]], comments=COMMENTS)
ODD = [
    *(None, True, 0, -1, 1, 7, 0.5, 10**6, 2**31, 2**63, -(2**63), 10**30),
    *(1e308, 1e-320, float("nan"), float("inf")),
    *("", " ", "\0", "\ud800", "😀", "x" * 300, "'; DROP TABLE words; --", "../../x", "http://[", "zh"),
    *("\n\n", [], [[]], [0, 0], [[9, 1]], {}),
]  # fmt: skip


def requests():
    viewport = {"left": 0, "top": 0, "width": 900, "height": 700, "scale": 1, "screen": "s"}
    shown = {
        "visible": [[0, 200]],
        "words": [[3, 7, 0, 0, 40, 20]],
        "painted": [[9, 40]],
        "viewport": viewport,
    }
    pdf = base64.b64encode(make_pdf([[(40, 700, 10, TOWN_NEWS[0])]])).decode()
    asked = [
        *({"type": "summarize", "ratio": 0.5, "unit": unit, "method": method, "kappa": 0.5}
          for unit in ("sentence", "paragraph", "keyword") for method in ("default", "paper")),
        {"type": "snapshot", "t": now_ms() - 9000, **shown},
        {"type": "away", "t": now_ms()},
        {"type": "selected", "span": [9, 60], "copied": True},
        {"type": "comments", "comments": COMMENTS},
        {"type": "rate", "revision": "r1", "start": 9, "end": 109, "rating": 1},
        {"type": "get_memory", "ratio": 0.3},
        {"type": "list_unfinished"},
        {"type": "cancel", "request": 7},
        {"type": "pdf_part", "offset": 0, "data": pdf},
        {"type": "read_pdf", "password": "secret"},
        {"type": "find_passages", "method": "default", "feedback": TOWN_NEWS[2]},
        {"type": "thread", "url": "http://a/", "site": "A", "about": PAGE["url"], "comments": COMMENTS},
        {"type": "click", "t": now_ms(), "x": 1, "y": 1, "screen": "s"},
        {"type": "get_profile", "lang": "en"},
        {"type": "find_word", "word": "town", "lang": "en"},
        {"type": "mute", "word": "town", "lang": "en", "muted": True},
        {"type": "set_fading", "half_life_days": 9},
        {"type": "set_retention", "keep_days": 9},
        *({"type": "forget", "target": {"scope": scope, "name": "a.example", "since": 0, "until": 9}}
          for scope in ("page", "site", "word", "period")),
    ]  # fmt: skip
    return [PAGE, PAGE, *({"id": 1, "tab": 1, **request} for request in asked)]


def broken(value, chance):
    """As JSON, with one part missing or odd, or with its bytes damaged."""
    value = holder = copy.deepcopy(value)
    while True:
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and chance.random() < 0.8):
            break
        holder = holder[key]
    fate = chance.random()
    if fate < 0.1:
        del holder[key]
    else:
        holder[key] = "DEEP" if fate < 0.13 else chance.choice(ODD)
    data = json.dumps(value).replace('"DEEP"', "[" * 50_000 + "]" * 50_000).encode()
    cut = chance.randrange(len(data))
    return data[:cut] + chance.choice([b"", b"\xff" + data[cut:]]) if chance.random() < 0.08 else data


def converse(bodies):
    replies = []

    async def run():
        connection = Connection(lambda body: replies.append(json.loads(body)))
        for body in bodies:
            connection.receive(body)
            await asyncio.sleep(0)
            await connection.wait_for_room()
        await connection.close()

    asyncio.run(run())
    assert [reply for reply in replies if reply.get("code") == "internal"] == []
    return replies


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))


@pytest.mark.slow
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_broken_messages_are_answered_and_the_host_goes_on():
    chance, whole = random.Random(0), requests()
    sent = [HELLO]
    for _ in range(ROUNDS):
        sent += [broken(chance.choice(whole), chance), *chance.sample(whole, chance.random() < 0.5)]
    sent += [PAGE, whole[2] | {"id": 2}]
    replies = converse(each if isinstance(each, bytes) else json.dumps(each).encode() for each in sent)
    assert {"bad_message", "unknown_tab", "bad_input"} <= {reply.get("code") for reply in replies}
    (last,) = (reply for reply in replies if reply.get("id") == 2)
    assert last["picks"]
    assert "warning" not in last


def test_a_flood_is_refused_until_it_ebbs(monkeypatch):
    clock = [0]
    monkeypatch.setattr(rate, "time", type("Clock", (), {"monotonic": staticmethod(lambda: clock[0])}))

    def flood():
        yield json.dumps(HELLO).encode()
        yield from [b'{"type": "ping", "id": 2}'] * rate.MAX_BURST
        clock[0] += 1
        yield b'{"type": "ping", "id": 3}'

    assert [reply.get("code") for reply in converse(flood())[-3:]] == [None, "too_fast", None]


@pytest.mark.slow
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_broken_records_are_refused_by_line_or_ranked():
    chance, text, refused = random.Random(0), " ".join(TOWN_NEWS[:2]), 0
    reading = {
        "words": lay_out(text)[:3],
        "gaze": gaze_along(lay_out(text)[:1]),
        "offset": [5, 5],
        "scatter": 5,
    }
    record = {
        "id": 1,
        "url": "https://a.example/",
        "lang": "en",
        "text": text,
        "sentences": [[0, 100], [101, 150]],
    }
    record |= {"comments": COMMENTS, "reading": reading | {"visible": [[0, 50, 900]]}}
    for _ in range(ROUNDS):
        data = (
            broken(record, chance)
            if chance.random() < 0.5
            else b'{"text": %s, "reading": %s}'
            % (json.dumps(text).encode(), broken(record["reading"], chance))
        )
        try:
            (entry,) = parse_records(io.BytesIO(data), "file")
        except DwellmarkError as error:
            assert str(error).startswith("file") and "\n" not in str(error)
            refused += 1
            continue
        summary = Summarizer().analyse(entry.document, entry.reading).summarize(0.5, 1, "sentence", "default")
        json.dumps([summary.scores, find_salience(entry.document, entry.comments).scores], allow_nan=False)
    assert ROUNDS / 4 < refused < ROUNDS * 0.9


@given(st.lists(st.binary(max_size=30), max_size=4), st.integers(0, 140))
def test_a_stream_cut_anywhere_gives_the_frames_that_are_whole(bodies, cut):
    ends = [sum(4 + len(body) for body in bodies[: count + 1]) for count in range(len(bodies))]
    stream = io.BytesIO(b"".join(map(frame, bodies))[:cut])
    assert list(read_frames(stream)) == [body for body, end in zip(bodies, ends, strict=True) if end <= cut]


def test_the_process_survives_odd_lengths_and_leaves_cleanly_when_the_stream_is_out_of_step(tmp_path):
    with Host(tmp_path) as host:
        for length in (26, 10 * 256 + 10, 26 * 256 + 13):  # line ends, and Windows' end of file
            host.send(b'{"type": "ping", "id": 7}'.ljust(length))
            assert host.receive() == {"type": "done", "id": 7}
        host.send(b" " * (MAX_MESSAGE_BYTES + 1))
        assert host.receive()["code"] == "too_large"
        assert host.ask("ping")["type"] == "done"
        host.write(struct.pack("=I", 2**32 - 1))
        assert host.receive()["code"] == "too_large"
        assert host.process.wait(30) == 0
