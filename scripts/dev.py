"""Usage:
  ./dev demo [OPTIONS]       open a browser with Dwellmark on a sample post (--help lists the options)
  ./dev quick                run the checks, and the tests that need no browser, process or model
  ./dev test                 run every check and test
  ./dev test PYTEST_ARGS     run only those Python and browser tests
  ./dev wine [PYTEST_ARGS]   run the Windows host under Wine (see docs/internals/packaging.md)
  ./dev package              build the wheel and the stores' zips in dist/
  ./dev sign [--id ID]       have Mozilla sign the Firefox build (see docs/internals/packaging.md)
  ./dev dwellmark ARGUMENTS  run the command line from this checkout

Each first installs what it needs and does not find, and says so.
"""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import dev_setup
from dev_setup import PYTHON, ROOT, VENV, say

BUILD = ROOT / "build"
FETCH_MODELS = ["python", "scripts/fetch_test_models.py"]
# More workers than a small machine has cores: browser and camera tests often wait.
SIDE_BY_SIDE = ("--numprocesses=3", "--dist=loadfile", "--no-loadscope-reorder")
QUICK_TESTS = "pytest --quick --quiet --numprocesses=2 --dist=loadfile tests/unit"
# These need only the npm packages, so they run while the others are being installed.
NODE_CHECKS = (
    "tsc --noEmit --incremental --tsBuildInfoFile build/checks/tsc",
    "eslint .",
    "prettier --check --log-level warn --cache --cache-location build/checks/prettier .",
    "vitest run --dir tests --reporter=dot",
)
PYTHON_CHECKS = ("ruff check .", "ruff format --check .", "mypy", "lint-imports --no-logo")
WIRE_CHECK = "python scripts/generate_wire_types.py --check"
WIRE_FILES = (
    "shared/**/*.json",
    "extension/wire/*",
    "native_host/dwellmark/wire/*.py",
    "scripts/generate_*",
    "docs/**/protocol.md",
)
# Only for `quick`, as it overlooks what a changed type means for the files that import it.
ESLINT_CACHE = " --cache --cache-strategy content --cache-location build/checks/eslint"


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


def run_quick() -> None:
    dev_setup.ensure_python_packages(with_dev_tools=True)
    dev_setup.ensure_npm_packages(with_dev_tools=True)
    in_node = [check + ESLINT_CACHE if check.startswith("eslint") else check for check in NODE_CHECKS]
    with ThreadPoolExecutor() as pool:
        tests = pool.submit(failing_checks, QUICK_TESTS)
        finish(failing_checks(*PYTHON_CHECKS, *in_node) + failing_wire_check() + tests.result())


def run_tests(pytest_arguments: list[str]) -> None:
    """Each step starts once it has what it needs, so that no core idles."""

    def node_checks() -> list[str]:
        npm.result()
        return failing_checks(*NODE_CHECKS)

    dev_setup.ensure_virtual_environment()  # first, as it may need apt too
    dev_setup.ensure_node()
    with ThreadPoolExecutor() as pool:
        system = pool.submit(dev_setup.ensure_system_packages, dev_setup.TEST_PROGRAMS)
        npm = pool.submit(dev_setup.ensure_npm_packages, with_dev_tools=True)
        checks = [] if pytest_arguments else [pool.submit(node_checks)]
        dev_setup.ensure_python_packages(with_dev_tools=True)
        npm.result()
        if checks:
            checks.append(pool.submit(failing_checks, *PYTHON_CHECKS, WIRE_CHECK))
        failed = failing(FETCH_MODELS, ["npm", "run", "--silent", "build"])
        system.result()
        failed += failing(["pytest", *(pytest_arguments or SIDE_BY_SIDE)])
        finish([check for some in checks for check in some.result()] + failed)


def finish(failed: list[str]) -> None:
    if failed:
        sys.exit("dev: failed:\n  " + "\n  ".join(failed))
    say("Everything passed.")


def run_under_wine(pytest_arguments: list[str]) -> None:
    dev_setup.ensure_python_packages(with_dev_tools=True)
    dev_setup.ensure_npm_packages(with_dev_tools=False)
    subprocess.run(FETCH_MODELS, cwd=ROOT, check=True)
    os.execv(PYTHON, [str(PYTHON), str(ROOT / "scripts" / "dev_wine.py"), *pytest_arguments])


def failing(*commands: list[str]) -> list[str]:
    return [" ".join(command) for command in commands if not passes(command)]


def failing_checks(*checks: str) -> list[str]:
    return [check for check in checks if not check_passes(check)]


def failing_wire_check() -> list[str]:
    """The generators have no cache, so they run only if a file has changed since they last passed."""
    files = sorted(path for pattern in WIRE_FILES for path in ROOT.glob(pattern))
    stamp, digest = BUILD / "checks" / "wire", dev_setup.digest_of(*files)
    if stamp.is_file() and stamp.read_text() == digest:
        return []
    if not (failed := failing_checks(WIRE_CHECK)):
        stamp.parent.mkdir(parents=True, exist_ok=True)
        stamp.write_text(digest)
    return failed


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
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle BLAS threads spin
    match sys.argv[1:]:
        case ["demo", *options]:
            run_dwellmark(["demo", *options], needs_browser="--help" not in options)
        case ["dwellmark", *arguments]:
            run_dwellmark(arguments, needs_browser=False)
        case ["package", *options]:
            run_packaging(options)
        case ["sign", *options]:
            run_packaging(["--sign", *options])
        case ["quick"]:
            run_quick()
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
