"""Write what one press picks in the welcome page's example into its `picks` field.

The page marks those before any host runs. Run this after changing the example or the ranking,
with the sentence encoder installed.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

EXAMPLE = Path(__file__).resolve().parent.parent / "extension" / "pages" / "welcome" / "example.json"


def main() -> None:
    example = json.loads(EXAMPLE.read_text(encoding="utf-8"))
    record = {"title": example["title"], "lang": "en", "text": "\n\n".join(example["paragraphs"])}
    with TemporaryDirectory() as empty_home:
        records = Path(empty_home) / "example.jsonl"
        records.write_text(json.dumps(record), encoding="utf-8")
        command = [sys.executable, "-m", "dwellmark", "summarize", "--key-points", "--json", str(records)]
        summary = json.loads(
            subprocess.check_output(command, env=os.environ | {"DWELLMARK_HOME": empty_home})
        )
    example["picks"] = [pick["text"] for pick in summary["picks"]]
    EXAMPLE.write_text(json.dumps(example, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
