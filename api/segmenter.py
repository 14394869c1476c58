"""The estimator. Each method checks its arguments, and calls what the command line calls."""

import json
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from commensura.api.compare import candidates_of
from commensura.api.data import Data, FilePath, write_text
from commensura.api.deliverables import report_of, typing_tool_of, write_deck, write_workbook
from commensura.api.drift import Drift, drift_of
from commensura.api.figures import scatter
from commensura.api.fitted import Saved, WithRows
from commensura.api.frames import with_added
from commensura.api.later_rows import LaterRows, earlier_file
from commensura.api.likelihood import likelihoods_of
from commensura.api.notes import transactions_notes, warn_of_doubts, worded
from commensura.api.opinions import PooledOpinions, pooled_opinions
from commensura.api.parameters import Parameters
from commensura.api.profiles import names_of, profile_of, variables_of
from commensura.api.purpose import learning_of, purpose_of, question_of, with_weights_found
from commensura.api.robustness import Robustness, robustness_of
from commensura.api.sweep import Sweep, sweep_of
from commensura.api.transactions import Summary
from commensura.clustering.base.arrays import Labels
from commensura.clustering.explaining.purpose import explained_share
from commensura.clustering.explaining.result_notes import reading_notes, remarks_on
from commensura.clustering.exporting.segmented import sheet_of
from commensura.clustering.models.applying import query_for
from commensura.clustering.models.model import model_text
from commensura.clustering.recipes.analysis import Analysis
from commensura.clustering.recipes.recipe_file import recipe_text
from commensura.clustering.results.aims import outcome_of
from commensura.clustering.results.study import Study
from commensura.clustering.robustness.asked_ranges import asked_ranges
from commensura.clustering.tables.reading.files import bytes_of
from commensura.clustering.tables.transactions.plan import Plan

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class Segmenter(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Find segments of customers, exactly as the dashboard and the command line do.

    It takes a pandas, Polars or Arrow table, a 2-D array or a file's path, with gaps, dates and
    categories as they are. It scales the columns itself, and never changes its input.

    A parameter that is left at None is as the recipe has it. The defaults below hold where there
    is no recipe. Bad data or parameters raise `InputError`, when fitting.

    Parameters
    ----------
    n_clusters : int, default 4
        How many segments, up to 20. A table of under 12 rows gets fewer by default.
    scaler : str, default "zscore"
        "zscore", "none", "range", "mad", "iqr", "max", "sum" or "rank".
    method : str, default "kmeans"
        "kmeans", "kmedoids", "ward", "complete", "average", "single", "bisecting", "mixture",
        "latent", "som", or "tree" with a `target`.
    columns : list of str, optional
        Use only these columns or groups. The default is the page's choice, which leaves out IDs,
        codes, dates and categories. An array's default is every column that varies, and its
        columns are named by position, or as "x0", "x1" and so on.
    weights : dict, optional
        By column or group: what its scaled values are multiplied by. A weight switches its
        column on, and 0 switches it off. The default is 1.
    recipe : path or dict, optional
        A recipe file from the page, or its content. It gives the page's segments, under the
        page's numbers and names.
    random_state : int, default 0
        The seed. The same data and parameters always give the same segments.
    groups : dict, optional
        By name, columns that share one weight and together count as one variable.
    centre : str or list of str, optional
        Groups in which each answer is taken less the respondent's own mean.
    scales : dict, optional
        By name, the questions whose mean takes their place. A minus reverses one: ``"-A1"``.
    find_scales : bool, default False
        Also make the scales that `commensura.inspect` finds.
    log : list of str, optional
        Columns to take the logarithm of.
    outliers : dict, optional
        By column: "keep", "cap" or "exclude".
    same_unit : list of lists of str, optional
        The columns in each list share one scale.
    target : str, optional
        The outcome that a tree aims at.
    outcome : str, optional
        What the segments should tell apart, under any method. It stays out of the distance.
    value : str, optional
        What adds up, such as spend.
    learn_weights : bool, default False
        Search for the weights that best tell the `outcome` apart. They are used only if they beat
        the given ones on rows that the search never saw.
    examples : list of tuples, optional
        Use the nearest weights that agree with these judgements on rows, which are named by
        position: ``("alike", 3, 8)``, ``("different", 3, 9)``, or ``("nearer", 3, 8, 9)`` where
        row 8 is more like row 3 than row 9 is.
    derive : dict, optional
        By name, the formula of each new column. List it in `columns` or `weights` to use it.
    where : str or list of str, optional
        Conditions that a row must meet to have a segment.
    case_weight : str, optional
        The column that says how many people each row stands for. A row of weight 2 counts as that
        row twice, and one with 0 or a gap has no segment. Later rows do not need the column.
    reading : dict, optional
        The options of `commensura.read`, such as ``{"kind": {"Zip": "nominal"}}``.

    Attributes
    ----------
    labels_ : ndarray of shape (rows,)
        Each row's segment number less 1, and -1 for a row that has none.
    objective_ : float
        The sum of squared weighted distances to the segments' centres.
    names_ : dict
        Each segment's name, by its number.
    recipe_ : dict
        Every choice, as a recipe file holds it.
    explained_ : float
        The share of the outcome that the segments explain on held-out rows, if there is one.
    honoured_ : int
        How many of the `examples` the weights agree with, if there are any.
    n_features_in_ : int
    feature_names_in_ : ndarray of str
        If it was fitted on a dataframe.

    Examples
    --------
    >>> import commensura
    >>> customers = commensura.read("customers.csv")
    >>> model = commensura.Segmenter(n_clusters=3, weights={"Children": 2}).fit(customers)
    >>> sorted(set(model.labels_.tolist()))
    [0, 1, 2]
    """

    labels_: NDArray[np.int64]
    objective_: float
    honoured_: int
    n_features_in_: int
    feature_names_in_: NDArray[np.object_]

    def __init__(
        self,
        n_clusters: int | None = None,
        scaler: str | None = None,
        method: str | None = None,
        columns: Sequence[str | int] | None = None,
        weights: Mapping[Any, float] | None = None,
        recipe: FilePath | dict[str, Any] | None = None,
        random_state: int | np.random.RandomState | None = None,
        *,
        groups: Mapping[str, Sequence[str | int]] | None = None,
        centre: str | Sequence[str] | None = None,
        scales: Mapping[str, Sequence[str]] | None = None,
        find_scales: bool = False,
        log: Sequence[str | int] | None = None,
        outliers: Mapping[Any, str] | None = None,
        same_unit: Sequence[Sequence[str | int]] | None = None,
        target: str | int | None = None,
        outcome: str | int | None = None,
        value: str | int | None = None,
        learn_weights: bool = False,
        examples: Sequence[tuple[Any, ...]] | None = None,
        derive: Mapping[str, str] | None = None,
        where: str | Sequence[str] | None = None,
        case_weight: str | int | None = None,
        reading: Mapping[str, Any] | None = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.scaler = scaler
        self.method = method
        self.columns = columns
        self.weights = weights
        self.recipe = recipe
        self.random_state = random_state
        self.groups = groups
        self.centre = centre
        self.scales = scales
        self.find_scales = find_scales
        self.log = log
        self.outliers = outliers
        self.same_unit = same_unit
        self.target = target
        self.outcome = outcome
        self.value = value
        self.learn_weights = learn_weights
        self.examples = examples
        self.derive = derive
        self.where = where
        self.case_weight = case_weight
        self.reading = reading

    def fit(self, X: Any, y: Any = None) -> Self:
        """Find the segments.

        Parameters
        ----------
        X : dataframe, array, path or Summary
            One row a customer.
        y : ignored

        Returns
        -------
        self

        Examples
        --------
        >>> commensura.Segmenter().fit(customers).labels_.shape
        (1500,)
        """
        parameters = Parameters.of(self.get_params())
        if isinstance(X, Summary):
            data, plan, roles = Data.of(X.customers), X.plan, X.roles
        else:
            data, plan, roles = Data.of(X), None, {}
        study, analysis = parameters.study_and_analysis(data, roles)
        fitted = with_weights_found(WithRows(study, analysis, plan, data), parameters)
        self._hold(fitted)
        warn_of_doubts([*study.table.notes, *(fitted.search.warnings if fitted.search else [])])
        return self

    def predict(self, X: Any) -> NDArray[np.int64]:
        """Give rows their segments, measured by the statistics of the rows that were fitted.

        The merging and splitting methods have no exact rule for new rows, so there the nearest
        centre stands in, and can differ from `labels_`.

        Parameters
        ----------
        X : dataframe, array or path
            With the columns in use. A dataframe can have them in any order, among others.

        Returns
        -------
        ndarray of shape (rows,)
            Each row's segment number less 1, and -1 for none.

        Examples
        --------
        >>> bool((model.predict(customers) == model.labels_).all())
        True
        """
        assigned, notes = self._later(X, None).assigned()
        warn_of_doubts(notes)
        return _from_zero(assigned.segments)

    def assign(self, X: Any = None, *, reading: Mapping[str, Any] | None = None) -> Any:
        """Give back rows with the columns that an export adds.

        Parameters
        ----------
        X : dataframe, array or path, optional
            As for `predict`. By default the rows that were fitted, as the page exports them.
        reading : dict, optional
            The options of `commensura.read`, for X.

        Returns
        -------
        dataframe
            Of X's own type and with its index; pandas for an array or a path. It gains
            `segment`, which counts from 1, `segment_name`, and `segment_note`, which says why a
            row was filled in, flagged or left out. Transactions give one row a customer.

        Examples
        --------
        >>> list(model.assign(customers).columns[-3:])
        ['segment', 'segment_name', 'segment_note']
        """
        if X is None:
            own = self._fitted().rows_for("assign")
            return own.rows_with(sheet_of(own.study, own.analysis))
        later = self._later(X, reading)
        assigned, notes = later.assigned()
        warn_of_doubts(notes)
        sheet = assigned.sheet(later.model)
        return with_added(later.customers, assigned.table, len(assigned.derived), sheet)

    def profile(self, show: str = "means") -> pd.DataFrame:
        """Describe each segment in the original units.

        Parameters
        ----------
        show : {"means", "index", "totals", "differences"}
            The index has everyone at 100. A level's total is its count. Differences are 1 or -1
            beyond chance, 0 within it, and NaN for a variable that shaped the segments.

        Returns
        -------
        pandas.DataFrame
            By segment number: its `name`, `size` and `share`, any `value_share` and
            `outcome_mean`, then the mean of each number and the share of each level. A date's
            mean is in days since 1970. A model that was loaded or unpickled knows only the
            variables in use.

        Examples
        --------
        >>> int(model.profile()["size"].sum())
        1500
        """
        return profile_of(self._fitted(), show)

    def variables(self) -> pd.DataFrame:
        """List what the distance is made of.

        Returns
        -------
        pandas.DataFrame
            By variable or group: its `weight`, its `share` of the distance, and any `group`
            that it is in.

        Examples
        --------
        >>> float(model.variables().loc["Children", "weight"])
        1.0
        """
        return variables_of(self._fitted().rows_for("variables").now)

    def purpose(self) -> pd.DataFrame:
        """Say what each segment is worth, and how it does on the outcome.

        Returns
        -------
        pandas.DataFrame
            By segment number: its `share` of the customers. With a value, `value_total` and
            `value_share`. With an outcome, `outcome_mean`, its 95% interval from `outcome_low` to
            `outcome_high`, and `outcome_index`, where everyone is 100.

        Examples
        --------
        >>> aimed = commensura.Segmenter(outcome="Loyalty card", value="Yearly spend (£)")
        >>> round(float(aimed.fit(customers).purpose()["value_share"].sum()), 6)
        1.0
        """
        return purpose_of(self._fitted().rows_for("purpose"))

    def learning(self) -> pd.DataFrame:
        """Set the learned weights beside their rivals, on rows that no search saw.

        Returns
        -------
        pandas.DataFrame
            The share of the outcome `explained` by the `learned` weights, the `present` ones that
            the search started from, `equal` ones, and a `tree` with as many leaves.

        Examples
        --------
        >>> taught = commensura.Segmenter(outcome="Loyalty card", learn_weights=True)
        >>> list(taught.fit(customers).learning().index)
        ['learned', 'present', 'equal', 'tree']
        """
        return learning_of(self._fitted().rows_for("learning"))

    def question(self) -> tuple[int, int, int]:
        """Choose the three rows whose comparison would tell most about the weights.

        Returns
        -------
        tuple of int
            Their positions. Which of the last two is more like the first? Add the answer to
            `examples`, with that one second, and fit again.

        Examples
        --------
        >>> first, second, third = model.question()
        >>> answers = [("nearer", first, third, second)]
        >>> commensura.Segmenter(examples=answers).fit(customers).honoured_
        1
        """
        return question_of(self._fitted().rows_for("question"))

    def notes(self) -> list[str]:
        """Say what was assumed or left out, and what to know before trusting the segments.

        Examples
        --------
        >>> print(*model.notes(), sep="\\n")  # doctest: +SKIP
        """
        own = self._fitted().rows_for("notes")
        remarks = remarks_on(own.study, own.analysis, own.now)
        notes = [*reading_notes(own.now), *remarks, *own.model.remarks]
        notes += own.search.notes if own.search else []
        return [*transactions_notes(own.study.table), *map(worded, notes)]

    def plot(self, x: str | int | None = None, y: str | int | None = None) -> "Figure":
        """Draw up to 10,000 customers, with one scaled, weighted unit equally long on both axes.

        Parameters
        ----------
        x, y : str, optional
            Two variables in use, which get ticks in their original units. By default, the
            flattest view of all the variables.

        Returns
        -------
        plotly.graph_objects.Figure

        Examples
        --------
        >>> figure = model.plot("Age (years)", "Visits a month")
        """
        own = self._fitted().rows_for("plot")
        x, y = (None if each is None else own.name_of(each) for each in (x, y))
        return scatter(own.now, self.names_, own.study.drawn, x, y)

    def sweep(self, variable: str | int) -> Sweep:
        """Move one weight from ÷10 to ×10, and find where the segments tip.

        Parameters
        ----------
        variable : str
            A column or a group.

        Returns
        -------
        Sweep

        Examples
        --------
        >>> list(model.sweep("Children").tipping_points.columns)
        ['weight', 'moved']
        """
        own = self._fitted().rows_for("sweep")
        return sweep_of(own, own.name_of(variable))

    def robustness(
        self,
        factor: float | None = None,
        *,
        factors: Mapping[Any, float] | None = None,
        scalers: Sequence[str] = (),
        draws: int | None = None,
    ) -> Robustness:
        """Find which segments hold under other weights and scalers that could be defended.

        Parameters
        ----------
        factor : float, default 2, or the recipe's
            Each weight could be this many times more, or less.
        factors : dict, optional
            The same, for the columns or groups that have their own.
        scalers : list of str
            Others to try, beside the model's own.
        draws : int, default 100
            How many sets of weights to try.

        Returns
        -------
        Robustness

        Examples
        --------
        >>> found = model.robustness(1.5, factors={"Children": 3}, draws=10)
        >>> 0 <= found.firm_share <= 1
        True
        """
        own = self._fitted().rows_for("robustness")
        asked = {own.name_of(label): each for label, each in (factors or {}).items()}
        if factor is not None:
            asked[""] = factor
        return robustness_of(
            own, asked_ranges(own.analysis, own.study.table, asked, scalers, draws)
        )

    def bic(self) -> pd.DataFrame:
        """Fit each number of segments, under the method "latent" or "mixture".

        Returns
        -------
        pandas.DataFrame
            By number of segments, the `log_likelihood` and the `bic`. The lowest BIC is favoured.

        Examples
        --------
        >>> classes = commensura.Segmenter(2, method="latent", columns=["Children", "Age (years)"])
        >>> classes.fit(customers).bic().index[:3].tolist()
        [1, 2, 3]
        """
        return likelihoods_of(self._fitted().rows_for("bic"))

    def pool(self, opinions: Sequence[Mapping[Any, float]]) -> PooledOpinions:
        """Find what follows from several people's weights, and which customers they agree on.

        Parameters
        ----------
        opinions : list of dict
            Each person's weights, by column or group. One that is not named stays as it is.

        Returns
        -------
        PooledOpinions

        Examples
        --------
        >>> room = model.pool([{"Children": 0.5}, {"Children": 1}, {"Children": 4}])
        >>> room.weights["Children"], room.agreed_share < 1
        (1.0, True)
        """
        return pooled_opinions(self._fitted().rows_for("pool"), opinions)

    def compare(self, suggest: bool = True) -> pd.DataFrame:
        """Set other segmentations of these customers side by side.

        Parameters
        ----------
        suggest : bool, default True
            Look for up to a dozen that really differ, beside any on the recipe's shelf.

        Returns
        -------
        pandas.DataFrame
            A row for each candidate, by name, with the figures of `commensura compare --json`.
            Those to look at first lead. `Segmenter(recipe=...)` takes a row's `recipe`.

        Examples
        --------
        >>> some = customers.head(200)
        >>> shelf = commensura.Segmenter(columns=["Children", "Age (years)"]).fit(some).compare()
        >>> best = commensura.Segmenter(recipe=shelf["recipe"].iloc[0]).fit(some)
        >>> best.profile()["size"].tolist() == shelf["sizes"].iloc[0]
        True
        """
        return candidates_of(self._fitted().rows_for("compare"), suggest)

    def drift(
        self,
        later: Any,
        earlier: Any = None,
        *,
        identifier: str | None = None,
        reading: Mapping[str, Any] | None = None,
    ) -> Drift:
        """Compare later rows with those that were fitted.

        Parameters
        ----------
        later : dataframe, array or path
        earlier : dataframe, array or path, optional
            To follow customers by their ID. By default the rows that were fitted, if the model
            still has them.
        identifier : str, optional
            The column to follow them by. By default the model's ID column.
        reading : dict, optional
            The options of `commensura.read`.

        Returns
        -------
        Drift

        Examples
        --------
        >>> model.drift(customers).movers["moved"]
        0
        """
        rows, fitted = self._later(later, reading), self._fitted()
        model = rows.model.but(identifier=identifier) if identifier else rows.model
        if earlier is not None:
            before = earlier_file(model, self._later(earlier, None).data, reading or {})
        elif isinstance(fitted, WithRows) and fitted.data:
            before = fitted.data.file(fitted.analysis.reading)
        else:
            before = None
        return drift_of(model, rows.file, before, rows.customers)

    def to_sql(self, table: str, dialect: str, *, column: str | None = None) -> str:
        """Write one SELECT that gives a database table's rows their segments.

        Parameters
        ----------
        table : str
            Such as "sales.customers".
        dialect : str
            "duckdb", "postgres", "spark", "bigquery" or "snowflake".
        column : str, default "segment"
            For the result, which counts from 1 and is NULL for a row with no segment.

        Returns
        -------
        str

        Examples
        --------
        >>> "SELECT" in model.to_sql("sales.customers", dialect="postgres")
        True
        """
        model = self._fitted().model
        query = query_for(model, table, dialect, column)
        for remark in model.sql_remarks:
            warnings.warn(worded(remark), stacklevel=2)
        return query

    def report(
        self, path: FilePath | None = None, *, title: str | None = None, words: str | None = None
    ) -> str:
        """Make the printable report, which holds no customer's row.

        Parameters
        ----------
        path : str or path, optional
            Where to write it.
        title, words : str, optional
            Your own title and opening paragraphs. By default, the recipe's.

        Returns
        -------
        str
            Its HTML.

        Examples
        --------
        >>> html = model.report("report.html", title="Who our customers are")
        """
        return report_of(self._fitted().rows_for("report"), path, title, words)

    def deck(self, path: FilePath, *, title: str | None = None, words: str | None = None) -> None:
        """Write a PowerPoint deck with editable charts, which holds no customer's row.

        Parameters
        ----------
        path : str or path
        title, words : str, optional
            Your own title and opening paragraphs. By default, the recipe's.

        Examples
        --------
        >>> model.deck("segments.pptx")
        """
        write_deck(self._fitted().rows_for("deck"), path, title, words)

    def workbook(self, path: FilePath) -> None:
        """Write an Excel workbook: every row, then the segments, the profile and the choices.

        Parameters
        ----------
        path : str or path

        Examples
        --------
        >>> model.workbook("segments.xlsx")
        """
        write_workbook(self._fitted().rows_for("workbook"), path)

    def typing_tool(
        self,
        path: FilePath | None = None,
        questions: int | None = None,
        *,
        title: str | None = None,
    ) -> pd.DataFrame:
        """Make an Excel workbook that gives a customer's segment from a few answers.

        Parameters
        ----------
        path : str or path, optional
            Where to write it.
        questions : int, optional
            How many it asks. By default, the fewest that place most customers.
        title : str, optional

        Returns
        -------
        pandas.DataFrame
            By number of questions: the `accuracy` on held-out rows, the `columns` asked for, and
            whether it is the one `chosen`.

        Examples
        --------
        >>> model.typing_tool("typing.xlsx", questions=2).query("chosen").index.item()
        2
        """
        return typing_tool_of(self._fitted().rows_for("typing_tool"), path, questions, title)

    def save(self, path: FilePath) -> None:
        """Write the model file, for `commensura.load`, the command line and the page.

        Parameters
        ----------
        path : str or path

        Examples
        --------
        >>> model.save("model.json")
        """
        write_text(path, model_text(self._fitted().model))

    def save_recipe(self, path: FilePath) -> None:
        """Write the recipe file, which holds every choice and nothing that was fitted.

        Parameters
        ----------
        path : str or path

        Examples
        --------
        >>> model.save_recipe("recipe.json")
        >>> again = commensura.Segmenter(recipe="recipe.json").fit(customers)
        """
        write_text(path, recipe_text(self._fitted().analysis))

    @property
    def names_(self) -> dict[int, str]:
        """Each segment's name, by its number."""
        return names_of(self._fitted())

    @property
    def recipe_(self) -> dict[str, Any]:
        """Every choice, as a recipe file holds it."""
        return _content(self._fitted().analysis)

    @property
    def explained_(self) -> float:
        """The share of the outcome that the segments explain on held-out rows."""
        fitted = self._fitted()
        if not isinstance(fitted, WithRows) or not outcome_of(fitted.analysis):
            raise AttributeError("explained_ needs an outcome, and the customers that were fitted.")
        return explained_share(fitted.study, fitted.analysis, fitted.now)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_held")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def _hold(self, fitted: WithRows) -> None:
        now, data = fitted.now, fitted.data
        for earlier in ("n_features_in_", "feature_names_in_", "honoured_"):
            self.__dict__.pop(earlier, None)
        self._held: WithRows | Saved = fitted
        self.labels_ = _from_zero(fitted.study.table.spread(now.segments))
        self.objective_ = now.partition.objective
        if fitted.agreed:
            self.honoured_ = fitted.agreed.honoured
        if data and data.labels:
            self.n_features_in_ = len(data.labels)
            if not data.is_array:
                self.feature_names_in_ = np.array(data.labels, object)

    def _fitted(self) -> WithRows | Saved:
        check_is_fitted(self)
        return self._held

    def _later(self, given: object, reading: Mapping[str, Any] | None) -> LaterRows:
        """Where either side is an array, columns are matched by position."""
        model = self._fitted().model
        data = Data.of(given.customers if isinstance(given, Summary) else given)
        if hasattr(self, "feature_names_in_"):
            data = data.labelled(list(self.feature_names_in_)) if data.is_array else data
        elif hasattr(self, "n_features_in_"):
            data = data.labelled([f"x{at}" for at in range(self.n_features_in_)])
        return LaterRows.of(model, data, reading or {})


def load(path: FilePath) -> Segmenter:
    """Open a model file from `Segmenter.save`, the command line or the page.

    Parameters
    ----------
    path : str or path

    Returns
    -------
    Segmenter
        Ready to `predict`, `assign`, `profile`, `drift` and `to_sql`. The file holds no
        customers, so it has no `labels_`. Fitting it again follows the model's recipe.

    Examples
    --------
    >>> model.save("model.json")
    >>> commensura.load("model.json").names_ == model.names_
    True
    """
    saved = Saved.of(bytes_of(Path(path).expanduser()))
    segmenter = Segmenter(recipe=_content(saved.analysis))
    segmenter._held = saved
    return segmenter


def segmenter_of(study: Study, analysis: Analysis, plan: Plan | None = None) -> Segmenter:
    """Fitted to what the page shows. `plan` is how the table was made from transactions."""
    segmenter = Segmenter(recipe=_content(analysis))
    segmenter._hold(WithRows(study, analysis, plan))
    return segmenter


def analysis_of(segmenter: Segmenter, data: Data) -> Analysis:
    """The one that it was fitted with, or else the one that it would fit to this data."""
    if segmenter.__sklearn_is_fitted__():
        return segmenter._held.analysis
    parameters = Parameters.of(segmenter.get_params())
    return with_weights_found(
        WithRows(*parameters.study_and_analysis(data, {})), parameters
    ).analysis


def _content(analysis: Analysis) -> dict[str, Any]:
    return dict(json.loads(recipe_text(analysis)))


def _from_zero(segments: Labels) -> NDArray[np.int64]:
    return np.subtract(segments, 1, dtype=np.int64)
