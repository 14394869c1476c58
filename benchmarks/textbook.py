"""The app that a user would write instead: `python -m benchmarks.textbook FILE [PORT]`."""

import logging
import sys
from typing import Any

import pandas as pd
import plotly.express as px
from dash import Dash, Input, Output, dcc, html
from sklearn.cluster import KMeans
from sklearn.preprocessing import StandardScaler
from werkzeug.serving import make_server


def build(path: str, k: int = 6) -> Dash:
    frame = pd.read_csv(path)
    scaled = StandardScaler().fit_transform(frame)
    app = Dash(__name__)
    slider = dcc.Slider(-100, 100, 1, value=0, marks=None, updatemode="drag", id="weight")
    app.layout = html.Div([slider, dcc.Graph(id="plot", config={"showSendToCloud": False})])

    @app.callback(Output("plot", "figure"), Input("weight", "value"))
    def recluster(position: int) -> Any:
        weighted = scaled.copy()
        weighted[:, 0] *= 10 ** (position / 100)
        labels = KMeans(k, n_init=10, random_state=0).fit_predict(weighted)
        return px.scatter(x=weighted[:, 0], y=weighted[:, 1], color=labels.astype(str))

    return app


if __name__ == "__main__":
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server(
        "127.0.0.1",
        int(sys.argv[2]) if sys.argv[2:] else 0,
        build(sys.argv[1]).server,
        threaded=True,
    )
    print(f"http://127.0.0.1:{server.port}/", flush=True)
    server.serve_forever()
