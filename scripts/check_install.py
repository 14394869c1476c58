"""Proves that a wheel and a git URL each install one name that runs and imports anywhere."""

import json
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parents[1]
TOP_LEVEL = (
    "from importlib.metadata import files\n"
    "print(*sorted({f.parts[0] for f in files('commensura')} - {'..'}))"
)
# A user's own modules, under the names of ours. They fail if they are ever imported.
NEIGHBOURS = ("app.py", "server.py", "clustering.py", "api.py", "components.py")
USERS_SCRIPT = """
import pkgutil, sys
from importlib import import_module
from importlib.metadata import files

import commensura

assert "site-packages" in commensura.__file__, commensura.__file__
assert not {"dash", "numpy", "pandas"} & set(sys.modules)
customers = commensura.read("customers.csv")
model = commensura.Segmenter(weights={"Children": 2}).fit(customers)
model.save("model.json")
assert (commensura.load("model.json").assign(customers)["segment"] == model.labels_ + 1).all()
assert "SELECT" in model.to_sql("customers", "duckdb") and "<html" in model.report()
assert len(model.plot().data) == 4
for name in commensura.__all__:
    getattr(commensura, name)
for module in pkgutil.walk_packages(commensura.__path__, "commensura."):
    import_module(module.name)
assert "commensura/py.typed" in map(str, files("commensura"))
"""
NOT_SHIPPED = re.compile(
    r"(^|/)(tests|benchmarks|scripts|build|node_modules|__pycache__|\.\w+)/|\.(pyc|nb[ci])$"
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
    output_of(python, "analysis.py", cwd=folder)
    serve = [str(commensura), "--no-browser"]
    with subprocess.Popen(serve, cwd=folder, stdout=subprocess.PIPE, text=True) as app:
        try:
            link = next(line for line in app.stdout or [] if line.startswith("http")).strip()
            assert b"assets/main.mjs" in urlopen(link).read()
            assert b"export" in urlopen(link + "assets/core/live.mjs").read()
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
        wheel = next(scratch.glob("*.whl"))
        with ZipFile(wheel) as packed:
            strays = list(filter(NOT_SHIPPED.search, packed.namelist()))
        assert not strays, strays
        (scratch / "analysis.py").write_text(USERS_SCRIPT)
        for neighbour in NEIGHBOURS:
            (scratch / neighbour).write_text(f"raise SystemExit('{neighbour} was imported')")
        check(scratch, str(wheel))
        check(scratch, f"git+{ROOT.as_uri()}")
