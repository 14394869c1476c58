"""Customer segmentation that shows who changes segment when the weights change.

`Segmenter` finds segments, and `explore` opens the dashboard on a dataframe. `read`, `inspect`
and `summarise` prepare a file, and `load` opens a saved model. Bad input raises `InputError`.

Examples
--------
>>> import commensura
>>> customers = commensura.read("customers.csv")
>>> model = commensura.Segmenter(n_clusters=4, weights={"Children": 2}).fit(customers)
>>> segmented = model.assign(customers)
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Board",
    "Drift",
    "InputError",
    "Inspection",
    "PooledOpinions",
    "Robustness",
    "Segmenter",
    "Summary",
    "Sweep",
    "explore",
    "inspect",
    "load",
    "read",
    "summarise",
]

# Each name is imported when it is first used, so that `import commensura` is instant.
_MODULES = {
    "Board": "components.notebook",
    "Drift": "api.drift",
    "InputError": "clustering.base.errors",
    "Inspection": "api.files",
    "PooledOpinions": "api.opinions",
    "Robustness": "api.robustness",
    "Segmenter": "api.segmenter",
    "Summary": "api.transactions",
    "Sweep": "api.sweep",
    "explore": "components.notebook",
    "inspect": "api.files",
    "load": "api.segmenter",
    "read": "api.files",
    "summarise": "api.transactions",
}

if TYPE_CHECKING:
    from commensura.api.drift import Drift
    from commensura.api.files import Inspection, inspect, read
    from commensura.api.opinions import PooledOpinions
    from commensura.api.robustness import Robustness
    from commensura.api.segmenter import Segmenter, load
    from commensura.api.sweep import Sweep
    from commensura.api.transactions import Summary, summarise
    from commensura.clustering.base.errors import InputError
    from commensura.components.notebook import Board, explore
else:
    # Hidden from type checkers, which would otherwise accept any mistyped name.
    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
