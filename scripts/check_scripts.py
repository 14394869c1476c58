"""Checks the format, lint, imports and types of the scripts and styles in assets/."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

from scripts.npm import fetched

ROOT = Path(__file__).resolve().parents[1]
BIOME = "@biomejs/biome@2.6.12"
TYPESCRIPT = "typescript@7.1.2"
# Between them, their answers have flows, notes and a lesson.
QUESTIONS = [
    {"table": "sample", "edit": {"kind": "drag", "column": "Children", "value": 3}},
    {"table": "transactions"},
    {"table": "lesson-child", "edit": {"kind": "lesson", "value": "next"}},
]


def real_answers() -> list[str]:
    command = [sys.executable, "app.py", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as app:
        try:
            link = next(line.strip() for line in app.stdout or [] if line.startswith("http"))
            route, headers = f"{link}api/answer", {"Content-Type": "application/json"}
            asked = [Request(route, json.dumps(each).encode(), headers) for each in QUESTIONS]
            return [urlopen(each).read().decode() for each in asked]
        finally:
            app.kill()


def answers_fit_their_type(tsc: Path) -> bool:
    """Whether the app sends all that assets/core/answer.d.ts promises the scripts."""
    calls = [f"sent({answer}) satisfies Answer;" for answer in real_answers()]
    with TemporaryDirectory() as folder:
        answers = Path(folder, "answers.ts")
        answers.write_text("\n".join(calls), encoding="utf-8")
        files = [
            answers,
            Path(__file__).with_name("sent.d.ts").resolve(),
            *ROOT.glob("assets/*/*.d.ts"),
        ]
        config = {
            "extends": str(ROOT / "tsconfig.json"),
            "compilerOptions": {"strictNullChecks": True, "checkJs": False},
            "files": list(map(str, files)),
            "include": [],
        }
        Path(folder, "tsconfig.json").write_text(json.dumps(config), encoding="utf-8")
        return passes(tsc, "--project", folder, "--pretty", "false")


def passes(*command: str | Path) -> bool:
    return subprocess.run(command, cwd=ROOT).returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--fix", action="store_true", help="format and make safe fixes, without starting the app"
    )
    fix = parser.parse_args().fix
    biome, tsc = fetched(BIOME) / ".bin" / "biome", fetched(TYPESCRIPT) / ".bin" / "tsc"
    switches = ["--error-on-warnings", "--write"] if fix else ["--error-on-warnings"]
    results = [passes(biome, "check", *switches), passes(tsc)]
    if not fix:
        results.append(answers_fit_their_type(tsc))
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
