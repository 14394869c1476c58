"""The small tables that ship with the app. README.md says how each was made."""

from dataclasses import replace
from pathlib import Path

from clustering.reading.files import read_file
from clustering.table import Table

CUSTOMERS = Path(__file__).with_name("synthetic_customers.csv")


def sample_customers() -> Table:
    return replace(read_file(CUSTOMERS), name="Synthetic sample")
