"""The small tables that ship with the app. README.md says how each was made."""

from pathlib import Path

from commensura.clustering.results.source import Source

CUSTOMERS = Path(__file__).with_name("synthetic_customers.csv")
TRANSACTIONS = Path(__file__).with_name("synthetic_transactions.csv")


def sample_customers() -> Source:
    return Source(CUSTOMERS.read_bytes(), "Synthetic sample")


def sample_transactions() -> Source:
    return Source(TRANSACTIONS.read_bytes(), "Synthetic transactions")
