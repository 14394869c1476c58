"""The likelihood of a mixture or of latent classes, as a dataframe."""

from dataclasses import asdict

import pandas as pd

from commensura.api.fitted import WithRows
from commensura.clustering.explaining.likelihood import likelihoods_job


def likelihoods_of(fitted: WithRows) -> pd.DataFrame:
    found = likelihoods_job(fitted.study, fitted.now).result()
    return pd.DataFrame(map(asdict, found.values()), pd.Index(list(found), name="segments"))
