"""Write both sides' message types and limits, and the manual's table of limits, from the schemas in shared/.

Name topics (`camera summary`) to write only their types. With --check, only compare.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
LIMITS = "shared/protocol/limits.schema.json"
MANUAL = ROOT / "docs/reference/protocol.md"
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


def python_types(source: str, schema: Path) -> str:
    header = f"# {NOTICE.format(source=source)}"
    generator = (sys.executable, "-m", "datamodel_code_generator", *PYTHON_OPTIONS)
    code = output_of(*generator, "--input", str(schema), "--custom-file-header", header)
    # The generator tags only the members of a union, but each topic's messages join one larger union.
    code = re.sub(r'\(Struct\):\n    type: Literal\[("\w+")\]', r'(Struct, tag_field="type", tag=\1):', code)
    return output_of(sys.executable, "-m", "ruff", "format", "--stdin-filename", "types.py", stdin=code)


def typescript_types(source: str, schema: Path) -> str:
    generator = ("node", "node_modules/json-schema-to-typescript/dist/src/cli.js", *TYPESCRIPT_OPTIONS)
    header = f"// {NOTICE.format(source=source)}"
    code = output_of(*generator, "--input", str(schema), "--bannerComment", header)
    code = re.sub(r"( \*\n)? \* This interface was referenced by .*\n.*\n", "", code)
    return code.replace("/**\n */\n", "")


def with_limits_inline(schema: Path, limits: dict[str, Any]) -> str:
    """Left as references, each limit would become a type of its own."""

    def inline(node: dict[str, Any]) -> dict[str, Any]:
        file, _, name = str(node.get("$ref", "")).partition("#/definitions/")
        if file == Path(LIMITS).name:
            del node["$ref"]
            return {key: value for key, value in limits[name].items() if key != "description"} | node
        for part in node.pop("allOf", []):
            node = part | node
        return node

    return json.dumps(json.loads(schema.read_text(encoding="utf-8"), object_hook=inline))


def with_unit(name: str, value: int) -> str:
    if name.endswith("_BYTES"):
        units = {"MB": 10**6, "MiB": 2**20, "KiB": 2**10, "bytes": 1}
        return next(f"{value // size:,} {unit}" for unit, size in units.items() if value % size == 0)
    return f"{value:,}" + {"CHARS": " characters", "S": " s"}.get(name.rpartition("_")[2], "")


def limit_files(limits: dict[str, Any]) -> dict[Path, str]:
    notice = NOTICE.format(source=LIMITS)
    python, typescript = f"# {notice}\n", f"// {notice}\n"
    table = f"<!-- {notice} -->\n| What | Limit |\n|---|---|\n"
    for name, limit in limits.items():
        (value,) = (limit[key] for key in ("const", "maxLength", "maxItems", "maximum") if key in limit)
        python += f"{name} = {value:_}\n"
        typescript += f"export const {name} = {value:_};\n"
        table += f"| {limit['description']} | {with_unit(name, value)} |\n"
    manual = MANUAL.read_text(encoding="utf-8")
    return {
        ROOT / "native_host/dwellmark/wire/limits.py": python,
        ROOT / "extension/wire/limits.ts": typescript,
        MANUAL: manual[: manual.index("<!-- Generated")] + table,  # the table ends the page
    }


def generated_files(topics: list[str]) -> dict[Path, str]:
    limits = json.loads((ROOT / LIMITS).read_text(encoding="utf-8"))["definitions"]
    files = limit_files(limits)
    with tempfile.TemporaryDirectory() as scratch:
        for schema in sorted((ROOT / "shared").rglob("*.schema.json")):
            topic, source = schema.name.split(".")[0], schema.relative_to(ROOT).as_posix()
            if source == LIMITS or (topics and topic not in topics):
                continue
            whole = Path(scratch, schema.name)
            whole.write_text(with_limits_inline(schema, limits), encoding="utf-8")
            files[ROOT / f"native_host/dwellmark/wire/{topic}.py"] = python_types(source, whole)
            if schema.parent.name == "protocol":
                files[ROOT / f"extension/wire/{topic}.ts"] = typescript_types(source, whole)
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
