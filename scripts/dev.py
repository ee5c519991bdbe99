"""Usage:
  ./dev demo [OPTIONS]       open a browser with Dwellmark on a sample post (--help lists the options)
  ./dev test                 run every check and test
  ./dev test PYTEST_ARGS     run only those Python and browser tests
  ./dev wine [PYTEST_ARGS]   run the Windows host under Wine (see docs/install.md)
  ./dev package              build the stores' zips in dist/
  ./dev sign [--id ID]       have Mozilla sign the Firefox build (see docs/install.md)
  ./dev dwellmark ARGUMENTS  run the command line from this checkout

Each first installs what it needs and does not find, and says so.
"""

import os
import subprocess
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor

import dev_setup
from dev_setup import PYTHON, ROOT, VENV, say

TEST_MODELS = ROOT / "build" / "test-models"
FETCH_MODELS = ["python", "scripts/fetch_test_models.py"]
# More workers than a small machine has cores: browser and camera tests mostly wait.
SIDE_BY_SIDE = ("--numprocesses=3", "--dist=loadfile", "--no-loadscope-reorder")
# These need only the npm packages, so they run while the others are being installed.
NODE_CHECKS = ("tsc --noEmit", "eslint .", "vitest run --dir tests")
OTHER_CHECKS = (
    "ruff check .",
    "ruff format --check .",
    "mypy",
    "lint-imports --no-cache",
    "prettier --check --log-level warn .",
    "python scripts/generate_wire_types.py --check",
)


def run_dwellmark(arguments: list[str], needs_browser: bool) -> None:
    if needs_browser:
        dev_setup.ensure_system_packages(dev_setup.DEMO_PROGRAMS)
    dev_setup.ensure_python_packages(with_dev_tools=False)
    dev_setup.ensure_npm_packages(with_dev_tools=False)
    os.execv(PYTHON, [str(PYTHON), "-P", "-m", "dwellmark", *arguments])


def run_packaging(arguments: list[str]) -> None:
    dev_setup.ensure_python_packages(with_dev_tools=False)
    dev_setup.ensure_npm_packages(with_dev_tools=True)
    os.execv(PYTHON, [str(PYTHON), str(ROOT / "scripts" / "package_extension.py"), *arguments])


def run_tests(pytest_arguments: list[str]) -> None:
    os.environ.setdefault("DWELLMARK_MODELS", str(TEST_MODELS))
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle BLAS threads spin
    failed = set_up_and_check(with_checks=not pytest_arguments)
    steps = [["npm", "run", "--silent", "build"], ["pytest", *(pytest_arguments or SIDE_BY_SIDE)]]
    failed += [" ".join(step) for step in steps if not passes(step)]
    if failed:
        sys.exit("dev: failed:\n  " + "\n  ".join(failed))
    say("Everything passed.")


def set_up_and_check(with_checks: bool) -> list[str]:
    """Returns what failed. Each step starts once it has what it needs, as installing leaves a core idle."""

    def failing(checks: tuple[str, ...], installing: Future[None]) -> list[str]:
        installing.result()
        return [check for check in checks if with_checks and not check_passes(check)]

    dev_setup.ensure_virtual_environment()  # first, as it may need apt too
    dev_setup.ensure_node()
    with ThreadPoolExecutor() as pool:
        system = pool.submit(dev_setup.ensure_system_packages, dev_setup.TEST_PROGRAMS)
        npm = pool.submit(dev_setup.ensure_npm_packages, with_dev_tools=True)
        in_node = pool.submit(failing, NODE_CHECKS, npm)
        dev_setup.ensure_python_packages(with_dev_tools=True)
        others = pool.submit(failing, OTHER_CHECKS, npm)
        models = [] if passes(FETCH_MODELS) else [" ".join(FETCH_MODELS)]
        system.result()
        return [*in_node.result(), *others.result(), *models]


def run_under_wine(pytest_arguments: list[str]) -> None:
    dev_setup.ensure_python_packages(with_dev_tools=True)
    dev_setup.ensure_npm_packages(with_dev_tools=False)
    os.environ.setdefault("DWELLMARK_MODELS", str(TEST_MODELS))
    subprocess.run([PYTHON, "scripts/fetch_test_models.py"], cwd=ROOT, check=True)
    os.execv(PYTHON, [str(PYTHON), str(ROOT / "scripts" / "dev_wine.py"), *pytest_arguments])


def check_passes(check: str) -> bool:
    """Prints in one piece, as another check runs beside it."""
    done = subprocess.run(
        check.split(), cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    say(f"{check}\n{done.stdout}    {'FAILED' if done.returncode else 'ok'}")
    return done.returncode == 0


def passes(command: list[str]) -> bool:
    say(" ".join(command))
    started = time.monotonic()
    passed = subprocess.run(command, cwd=ROOT).returncode == 0
    print(f"    {'ok' if passed else 'FAILED'} in {time.monotonic() - started:.0f} s", file=sys.stderr)
    return passed


def main() -> None:
    tools = [str(VENV / "bin"), str(ROOT / "node_modules" / ".bin")]
    os.environ["PATH"] = os.pathsep.join([*tools, os.environ.get("PATH", os.defpath)])
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # packages are compiled as they are first imported
    match sys.argv[1:]:
        case ["demo", *options]:
            run_dwellmark(["demo", *options], needs_browser="--help" not in options)
        case ["dwellmark", *arguments]:
            run_dwellmark(arguments, needs_browser=False)
        case ["package", *options]:
            run_packaging(options)
        case ["sign", *options]:
            run_packaging(["--sign", *options])
        case ["test", *arguments]:
            run_tests(arguments)
        case ["wine", *arguments]:
            run_under_wine(arguments)
        case [] | ["-h" | "--help" | "help"]:
            print(__doc__, end="")
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"dev: set-up stopped, because this failed: {' '.join(map(str, error.cmd))}")
    except KeyboardInterrupt:
        sys.exit(130)
