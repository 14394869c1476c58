"""`python app.py` runs the Commensura in this folder, installed or not."""

import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path


def load_this_clone() -> None:
    """The folder is the package `commensura`, whatever its own name."""
    spec = spec_from_file_location("commensura", Path(__file__).with_name("__init__.py"))
    assert spec and spec.loader
    sys.modules[spec.name] = package = module_from_spec(spec)
    spec.loader.exec_module(package)


if __name__ == "__main__":
    load_this_clone()
    import_module("commensura.command_line").commensura(prog_name="commensura")
