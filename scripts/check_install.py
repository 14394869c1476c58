"""Proves that a wheel and a git URL each install one top-level name that runs anywhere."""

import json
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

ROOT = Path(__file__).resolve().parents[1]
TOP_LEVEL = (
    "from importlib.metadata import files\n"
    "print(*sorted({f.parts[0] for f in files('commensura')} - {'..'}))"
)


def output_of(*command: object, cwd: Path) -> str:
    return subprocess.check_output(list(map(str, command)), cwd=cwd, text=True)


def check(folder: Path, source: str) -> None:
    python, commensura = folder / "env/bin/python", folder / "env/bin/commensura"
    pip = (python, "-m", "pip", "-q")
    output_of(*pip, "install", "-c", ROOT / "constraints.txt", source, cwd=folder)
    names = output_of(python, "-c", TOP_LEVEL, cwd=folder).split()
    assert [name for name in names if not name.endswith(".dist-info")] == ["commensura"], names
    fitted = json.loads(output_of(commensura, "fit", "customers.csv", "--json", cwd=folder))
    assert sum(fitted["sizes"]) == 1500, fitted
    serve = [str(commensura), "--no-browser"]
    with subprocess.Popen(serve, cwd=folder, stdout=subprocess.PIPE, text=True) as app:
        try:
            link = next(line for line in app.stdout or [] if line.startswith("http")).strip()
            assert b"assets/main.mjs" in urlopen(link).read()
            assert b"export" in urlopen(link + "assets/modules/live.mjs").read()
            question = Request(link + "api/answer", b"{}", {"Content-Type": "application/json"})
            assert json.load(urlopen(question))["stage"]["rows"] == 1500
        finally:
            app.terminate()
    output_of(*pip, "uninstall", "-y", "commensura", cwd=folder)
    print(f"Installs and runs from {source}")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        scratch = Path(name)
        venv.create(scratch / "env", with_pip=True)
        shutil.copy(ROOT / "sample_data/synthetic_customers.csv", scratch / "customers.csv")
        output_of(sys.executable, "-m", "build", "--wheel", "--outdir", scratch, cwd=ROOT)
        check(scratch, str(next(scratch.glob("*.whl"))))
        check(scratch, f"git+{ROOT.as_uri()}")
