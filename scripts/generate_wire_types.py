"""Write both sides' message types from the schemas in shared/.

Name topics (`camera summary`) to write only those. With --check, only compare.
"""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NOTICE = "Generated from {source} by scripts/generate_wire_types.py. Do not edit."
PYTHON_OPTIONS = [
    *("--input-file-type", "jsonschema", "--output-model-type", "msgspec.Struct"),
    *("--target-python-version", "3.11", "--enum-field-as-literal", "all", "--formatters", "builtin"),
    *("--use-annotated", "--use-type-alias", "--skip-root-model", "--use-double-quotes"),
]
# Plain arrays for long maxItems: the generator would spell out a tuple of every length.
TYPESCRIPT_OPTIONS = ["--unreachableDefinitions", "--no-additionalProperties", "--maxItems=6"]


def output_of(*command: str, stdin: str | None = None) -> str:
    return subprocess.run(
        command, cwd=ROOT, input=stdin, stdout=subprocess.PIPE, encoding="utf-8", check=True
    ).stdout


def python_types(source: str) -> str:
    header = f"# {NOTICE.format(source=source)}"
    generator = (sys.executable, "-m", "datamodel_code_generator", *PYTHON_OPTIONS)
    code = output_of(*generator, "--input", source, "--custom-file-header", header)
    # The generator tags only the members of a union, but each topic's messages join one larger union.
    code = re.sub(r'\(Struct\):\n    type: Literal\[("\w+")\]', r'(Struct, tag_field="type", tag=\1):', code)
    return output_of(sys.executable, "-m", "ruff", "format", "--stdin-filename", "types.py", stdin=code)


def typescript_types(source: str) -> str:
    generator = ("node", "node_modules/json-schema-to-typescript/dist/src/cli.js", *TYPESCRIPT_OPTIONS)
    code = output_of(*generator, "--input", source, "--bannerComment", f"// {NOTICE.format(source=source)}")
    code = re.sub(r"( \*\n)? \* This interface was referenced by .*\n.*\n", "", code)
    return code.replace("/**\n */\n", "")


def generated_files(topics: list[str]) -> dict[Path, str]:
    files = {}
    for schema in sorted((ROOT / "shared").rglob("*.schema.json")):
        topic, source = schema.name.split(".")[0], schema.relative_to(ROOT).as_posix()
        if topics and topic not in topics:
            continue
        files[ROOT / f"native_host/dwellmark/wire/{topic}.py"] = python_types(source)
        if schema.parent.name == "protocol":
            files[ROOT / f"extension/wire/{topic}.ts"] = typescript_types(source)
    return files


def main() -> None:
    stale = {
        path: code
        for path, code in generated_files([a for a in sys.argv[1:] if a != "--check"]).items()
        if not path.exists() or path.read_text(encoding="utf-8") != code
    }
    if stale and "--check" in sys.argv:
        sys.exit(f"Run scripts/generate_wire_types.py; out of date: {', '.join(p.name for p in stale)}")
    for path, code in stale.items():
        path.write_text(code, encoding="utf-8")


if __name__ == "__main__":
    main()
