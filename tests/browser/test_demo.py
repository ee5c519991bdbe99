"""The demo as users get it: from a wheel, outside the checkout."""

import os
import re
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from skimage.io import imread

from dwellmark.demo.sample_blog import SAMPLES
from dwellmark.summary.digest.choice import allowance

ROOT = Path(__file__).resolve().parents[2]
BAKING = re.compile(r"dough|loaf|loaves|flour|crust")
SKY = re.compile(r"stars|galaxy|Jupiter|nebula")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A new environment that holds the built wheel and borrows our third-party packages, to save minutes."""
    folder = tmp_path_factory.mktemp("installed") / "Zoë's tools"
    venv.create(folder, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder.parent, ROOT], check=True)
    wheel = next(folder.parent.glob("*.whl"))
    subprocess.run([*pip, "--python", folder / "bin/python", "install", "--no-deps", wheel], check=True)
    # A folder named in a .pth file has its own .pth files left unread, so the checkout stays out of reach.
    borrowed = [path for path in sys.path if Path(path).name in ("site-packages", "dist-packages")]
    (next(folder.glob("lib/*/site-packages")) / "borrowed.pth").write_text("\n".join(borrowed))
    return folder


def run_demo(installed, folder, *options, **environment):
    environment = os.environ | {"DWELLMARK_HOME": str(folder / "own-profile")} | environment
    for display in ("DISPLAY", "WAYLAND_DISPLAY"):
        environment.pop(display, None)
    command = [installed / "bin/dwellmark", "demo", *options]
    demo = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=240)
    assert demo.returncode == 0, demo.stderr
    assert not (folder / "own-profile").exists()
    return demo.stdout, re.findall(r"^  - (?:Main point: )?(.+)$", demo.stdout, re.MULTILINE)


def test_wheel_carries_the_schemas(installed):
    carried = next(installed.glob("lib/*/site-packages/dwellmark/_schemas"))
    assert {p.name for p in carried.rglob("*.json")} == {p.name for p in (ROOT / "shared").rglob("*.json")}


def test_wheel_carries_the_fitted_weights(installed):
    weights = "dwellmark/summary/model/weights"
    carried = {path.name for path in installed.glob(f"lib/*/site-packages/{weights}/*")}
    assert carried == {path.name for path in (ROOT / "native_host" / weights).iterdir()} != set()


def test_with_no_display_and_no_models_it_prints_the_picks_and_saves_a_screenshot(installed, tmp_path):
    no_models = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "DWELLMARK_MODELS": "", "HF_HUB_OFFLINE": "1"}
    output, picks = run_demo(installed, tmp_path, "--headless", **no_models)

    article = " ".join(
        (SAMPLES / "blog/index.html").read_text(encoding="utf-8").split("</article>")[0].split()
    )
    assert 60 <= len(" ".join(picks).split()) <= allowance(len(article.split()))
    assert "For you" not in output
    assert all(pick in article and pick.endswith(".") for pick in picks)
    assert picks == sorted(set(picks), key=article.index)
    picture = imread(tmp_path / "dwellmark-demo.png")
    assert picture.shape[1] > 1200
    assert picture[:-50, -300:].std() > 10, "the side panel is blank"


def test_each_reader_gets_the_same_outline_and_picks_of_their_own(installed, tmp_path):
    shared = []
    for history, topic in [("baker", BAKING), ("stargazer", SKY)]:
        output, picks = run_demo(installed, tmp_path, "--history", history)
        own = re.findall(r"^  - (.+)\n    For you: .+$", output, re.MULTILINE)
        assert "made-up" in output
        assert 1 <= len(own) <= 3, output
        assert all(topic.search(pick) for pick in own), output
        shared.append([pick for pick in picks if pick not in own])
    assert shared[0] == shared[1] != []
