"""Writes the synthetic transactions sample."""

import numpy as np
import pandas as pd

from commensura.sample_data import TRANSACTIONS

PRICES = {"Coffee": 9.0, "Tea": 5.5, "Kit": 38.0}
# Orders a year, the chances of each department, and the share of the year in which they buy.
HABITS = (
    (10, (0.8, 0.1, 0.1), (0.0, 1.0)),
    (5, (0.1, 0.85, 0.05), (0.0, 1.0)),
    (3, (0.5, 0.3, 0.2), (0.0, 0.45)),
    (3, (0.35, 0.05, 0.6), (0.7, 1.0)),
)
CUSTOMERS = 240
TOWNS = {"Ashby": 21_000, "Brindle": 64_000, "Corve": 9_500, "Dunmere": 118_000}


def lines(rng: np.random.Generator) -> pd.DataFrame:
    rows = []
    for customer in range(CUSTOMERS):
        orders, tastes, active = HABITS[customer % len(HABITS)]
        town = rng.choice(list(TOWNS))
        for day in rng.uniform(*active, 1 + rng.poisson(orders - 1)) * 365:
            who = f"SYN-{customer + 1:03}" if rng.random() > 0.03 else ""
            for department in rng.choice(list(PRICES), 1 + rng.poisson(0.6), p=tastes):
                quantity = -1 if rng.random() < 0.02 else 1 + rng.poisson(0.7)
                price = round(PRICES[department] * rng.lognormal(0, 0.15), 2)
                rows.append((day, who, town, TOWNS[town], department, quantity, price))
    columns = ["Date", "Customer ID", "Town", "Population", "Department", "Quantity", "Price (£)"]
    return pd.DataFrame(rows, columns=columns).sort_values("Date", kind="stable")


if __name__ == "__main__":
    table = lines(np.random.default_rng(9))
    table.insert(0, "Order ID", 1001 + pd.factorize(table["Date"])[0])
    table["Date"] = pd.Timestamp("2025-01-01") + pd.to_timedelta(table["Date"].astype(int), "D")
    table.to_csv(TRANSACTIONS, index=False, lineterminator="\n")
