import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dwellmark.errors import DwellmarkError
from dwellmark.gaze.calibration import Target
from dwellmark.gaze.targets_file import parse_clicks, parse_targets, read_targets

HEADER = "start_ms,end_ms,x,y\n"


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "0,1000,96.5,54\n1000,2000,960,540\n",
        "\ufeffstart_ms,end_ms,x,y\r\n0,1000,96.5,54\r\n\r\n1000,2000,960,540\r\n,,,\r\n",
        "sep=;\nstart_ms;end_ms;x;y\n0;1000;96,5;54\n1000;2000;960;540",
        "My targets\n\nY\tX\tnote\tStart_ms\tEnd_ms\n540\t960\tb\t1000\t2000\n54\t96.5\ta\t0\t1000\n",
        '"start_ms", "end_ms", "x", "y"\n"0", "1e3", "96,5", "54"\n1000 , 2000 , 960 , 540\n',
        "0,1000,96.5,54\r1000,2000,960,540\r",
    ],
)
def test_files_as_people_save_them(tmp_path, text):
    (tmp_path / "t.csv").write_bytes(text.encode())
    assert read_targets(tmp_path / "t.csv") == [Target(0, 1000, 96.5, 54), Target(1000, 2000, 960, 540)]


def test_powershell_writes_a_type_above_the_header_and_utf_16(tmp_path):
    (tmp_path / "t.csv").write_text(f'#TYPE Target\n{HEADER}"0","1000","96.5","54"\n', "utf-16")
    assert read_targets(tmp_path / "t.csv") == [Target(0, 1000, 96.5, 54)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no header"),
        (HEADER.encode(), "no targets"),
        (b"begin,end,x,y\n0,1000,5,5\n", "no header names the columns start_ms"),
        (f"{HEADER}0,1000,5\n".encode(), "line 2: y must be"),
        (f"{HEADER}\n0,1000,nan,5\n".encode(), "line 3: x must be"),
        (f"{HEADER}0,1000,96,5,54\n".encode(), "line 2: there are more values"),
        (f'{HEADER}0,"1,500",5,5\n'.encode(), "line 2: .* thousands or decimals"),
        (b"start_ms;end_ms;x;y\n0;1.500;5;5\n", "line 2: .* thousands or decimals"),
        (f"{HEADER}9,9,5,5\n".encode(), "line 2: end_ms must be later"),
        (f"{HEADER}0,1000,5,5\n500,1500,9,9\n".encode(), "line 3: .* before the one on line 2"),
    ],
)
def test_bad_files_name_the_cause(tmp_path, content, message):
    (tmp_path / "t.csv").write_bytes(content)
    with pytest.raises(DwellmarkError, match=message):
        read_targets(tmp_path / "t.csv")


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.tuples(st.floats(0, 9999), st.floats(0, 9999)), min_size=1), st.sampled_from(",\t"))
def test_written_targets_read_back(points, delimiter):
    targets = [Target(i * 500, i * 500 + 400, x, y) for i, (x, y) in enumerate(points)]
    rows = [HEADER.strip().split(","), *targets]
    assert parse_targets("\n".join(delimiter.join(map(str, row)) for row in rows)) == targets


@pytest.mark.parametrize(
    "text", ["ms,x,y\n900,3,4\n20,1,2.5\n", "Clicks\nY;X;MS\n2,5;1;20\n4;3;900", "20,1,2.5\n900,3,4"]
)
def test_clicks_are_read_in_order_of_time(text):
    assert parse_clicks(text) == [(20, 1, 2.5), (900, 3, 4)]


def test_there_may_be_no_clicks_but_no_broken_one():
    assert parse_clicks("ms,x,y\n") == []
    with pytest.raises(ValueError, match="line 2: y must be a plain number"):
        parse_clicks("ms,x,y\n1,2\n")
