"""What a user would write instead of `commensura fit --out`."""

import sys

import pandas as pd
from sklearn.cluster import KMeans
from sklearn.preprocessing import StandardScaler

if __name__ == "__main__":
    table = pd.read_csv(sys.argv[1])
    scaled = StandardScaler().fit_transform(table)
    table["segment"] = KMeans(int(sys.argv[2]), n_init=10, random_state=0).fit_predict(scaled) + 1
    table.to_csv(sys.argv[3], index=False)
