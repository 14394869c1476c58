"""The small tables that ship with the app. README.md says how each was made."""

from pathlib import Path

from commensura.clustering.base.limits import USUAL_LIMITS, Limits
from commensura.clustering.results.source import Source

CUSTOMERS = Path(__file__).with_name("synthetic_customers.csv")
TRANSACTIONS = Path(__file__).with_name("synthetic_transactions.csv")
SURVEY = Path(__file__).with_name("synthetic_survey.csv")
SURVEY_TYPES = 3  # of respondent, planted in it


def sample_customers(limits: Limits = USUAL_LIMITS) -> Source:
    return Source(CUSTOMERS.read_bytes(), "Synthetic sample", limits=limits)


def sample_survey(limits: Limits = USUAL_LIMITS) -> Source:
    return Source(SURVEY.read_bytes(), "Synthetic survey", limits=limits)


def sample_transactions(limits: Limits = USUAL_LIMITS) -> Source:
    return Source(TRANSACTIONS.read_bytes(), "Synthetic transactions", limits=limits)
