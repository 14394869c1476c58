import numpy as np
import pandas as pd
import pytest
import sqlglot

from commensura.clustering.base.errors import InputError
from commensura.clustering.base.jobs import Job
from commensura.clustering.models import sql
from commensura.clustering.models.dialects import DIALECTS
from commensura.clustering.models.drift import drift
from commensura.clustering.models.sql import sql_for
from commensura.clustering.tables.formulas.writing import ratio_of
from commensura.clustering.tables.leaving_out import customer_at
from commensura.clustering.tables.preparing import prepared
from commensura.clustering.tables.reading.levels import folded
from commensura.clustering.tables.reading.options import CustomerById
from commensura.clustering.tables.transactions.plan import Plan
from commensura.clustering.tables.transactions.summary import summarise
from commensura.sample_data import TRANSACTIONS
from tests.examples import table_of
from tests.formulas import CODED, model_of, people, prepared_from, random_formula, reading_of
from tests.models import applied, file_of
from tests.slow import slow_but

FIXED = {
    "ratio": '"b c" / a',
    "whole": 'member / 2 + code / 3 + ROUND("b c", 1) + FLOOR(a * 1e30) / 1e30 + CEIL(a / 2)',
    "domain": 'COALESCE(LN(a), SQRT("b c"), LOG10(-a), 7)',
    "powers": 'COALESCE(POWER(a, "b c"), POWER(a, -1), -1) / EXP(code * 30)',
    "tiny": "EXP(-code * 30) + a * 1e-90 * 1e-90 * 1e-90 * 1e-90",
    "most": "GREATEST(a, ratio) - LEAST(code, 2)",
    "mean": 'MEAN(a, "b c", code, SCORE(tier))',
    "same": "SAME_ANSWER(a, code, member)",
    "tenure": "(DATE '2024-01-01' - joined) / 365.25",
    "calendar": "YEAR(joined + a) + MONTH(joined) * DAY(joined)",
    "due": "joined + 30",
    "big": "ratio > 1 OR town = 'zoë' AND tier > 'Bronze' AND member",
    "band": "CASE WHEN a < 0 THEN 'low' WHEN a < 3 THEN 'mid' WHEN a >= 3 THEN 'high' END",
    "area": "CASE WHEN town IN ('BATH', 'O''Hara') THEN 'South' ELSE town END",
    "top": "band >= 'mid' AND area <> tier",
}


def later_people():
    table = people(150, seed=1)
    table.loc[:5, "town"] = ["Oz", " REFUSED", "N/A", "ZOë", "o'hara", "oz"]
    table.loc[6:7, "tier"] = ["Tin", "gold"]
    return table


def values_in_sql(model, name, run, table, monkeypatch):
    """The query's own steps, with one formula's value selected in place of the segment."""
    prepare = sql._prepared
    found = {}

    def watched(*arguments):
        found.update(prepare(*arguments)[0])
        return found, []

    with monkeypatch.context() as patch:
        patch.setattr(sql, "_prepared", watched)
        patch.setattr(sql, "_segment", lambda *_: found[name])
        return [row[-1] for row in sorted(run(model, table)[1], key=lambda row: row[0])]


def plain(column):
    if column.kind in ("numeric", "date"):
        return column.values
    return [folded(each) for each in column.cells.to_pylist()]


def assert_same_everywhere(reading, columns, run, monkeypatch, names, tolerance=0.0):
    own = prepared_from(people(), reading)
    model, study, analysis = model_of(own, columns)
    model = model.but(formulas=tuple(each.name for each in reading.derived))
    again = applied(model, people())
    assert again.segments.tolist() == own.spread(study.compare(analysis).now.segments).tolist()
    for fitted, assigned in zip(own.whole.derived, again.derived, strict=True):
        np.testing.assert_array_equal(plain(fitted), plain(assigned))
    later = later_people()
    found = applied(model, later)
    rows = sorted(run(model, later)[1], key=lambda row: row[0])
    assert [row[-1] or 0 for row in rows] == found.segments.tolist()
    for name in names:
        values, column = values_in_sql(model, name, run, later, monkeypatch), found.prepared[name]
        if column.kind in ("numeric", "date"):
            values = np.array(values, float)
            np.testing.assert_allclose(values, column.values, rtol=tolerance, err_msg=name)
        else:
            assert [folded(each or "") for each in values] == plain(column), name


# True for every row. It makes the model keep every column, whichever the formulas use.
EVERY_COLUMN = " OR ".join(f'"{name}" IS NULL' for name in people(2).columns[1:]) + " OR TRUE"


@pytest.mark.parametrize("seed", slow_but(range(3), range(12)))
def test_random_formulas_agree_in_a_fit_in_apply_and_on_duckdb(seed, duckdb, monkeypatch):
    rng = np.random.default_rng(seed)
    formulas = {f"f{at}": random_formula(rng, kind) for at, kind in enumerate("nnncdt")}
    filters = [f"{random_formula(rng, 'c')} OR code < 3", EVERY_COLUMN]
    reading = reading_of(formulas, filters, CODED)
    table = prepared_from(people(), reading)
    columns = ["b c", "code", *(name for name in formulas if table[name].usable)]
    assert_same_everywhere(reading, columns, duckdb, monkeypatch, formulas)


def test_gaps_and_division_by_zero_agree_on_each_database(database, monkeypatch):
    chosen = tuple(CustomerById(column="id", id=each) for each in ("1003", "01010", "x'y"))
    reading = reading_of(FIXED, ["ratio < 50 OR a = 0"], CODED.but(left_out=chosen))
    columns = [*(name for name in FIXED if name != "powers"), "town", "code"]
    assert_same_everywhere(reading, columns, database, monkeypatch, FIXED, tolerance=1e-13)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_dialect_can_say_every_formula(dialect):
    model = model_of(prepared_from(people(), reading_of(FIXED, [], CODED)), list(FIXED))[0]
    [query] = sqlglot.parse(sql_for(model, "people", dialect), dialect)
    assert [each.name for each in query.find_all(sqlglot.exp.Table)] == ["people"]


def test_a_later_file_needs_only_the_columns_that_the_model_uses():
    reading = reading_of({"twice": "a * 2", "unused": "code + 1"}, ["member"])
    model = model_of(prepared_from(people(), reading), ["twice", "b c"])[0]
    later = later_people()[["a", "b c", "member"]]
    found = applied(model, later)
    assert (
        found.reasons["left out: fails the filter member"].tolist() == (later.member == 0).tolist()
    )
    assert not found.segments[later.member == 0].any()
    assert [each.name for each in found.sheet(model).columns][3:5] == ["twice", "segment"]
    with pytest.raises(InputError, match="no column called “a”"):
        applied(model, later.drop(columns="a"))


def test_repeats_and_rows_chosen_by_place_concern_only_the_fit():
    file = people().drop(columns="id").dropna()
    file = pd.concat([file, file[:5]])
    reading = reading_of().but(drop_repeats=True, left_out=(customer_at(table_of(file), 9),))
    table = prepared_from(file, reading)
    assert table.rows == len(file) - 6
    assert applied(model_of(table, ["a", "b c"])[0], file).segments.all()


def test_drift_prepares_both_files_and_the_fresh_clustering():
    reading = reading_of(FIXED, ["a <> 0"], CODED)
    model = model_of(prepared_from(people(), reading), ["ratio", "band", "area", "code"])[0]
    found = Job(drift(model, file_of(people()), file_of(people()), may_be_same=True)).result()
    assert (found.shifts, found.movers.moved, found.fresh.agreement) == ([], 0, 1)
    assert found.fresh.segments.tolist() == found.assigned.segments.tolist()
    assert found.sheet().rows == len(people())


@pytest.mark.reference
def test_a_model_of_the_marketing_campaign_scores_the_raw_file(public):
    data = next(public.glob("*/marketing_campaign.csv")).read_bytes()
    raw = pd.read_csv(next(public.glob("*/marketing_campaign.csv")), sep="\t")
    spend = [name for name in raw if name.startswith("Mnt")]
    formulas = {
        "Age": "2014 - Year_Birth",
        "Spend": " + ".join(spend),
        "Tenure": "DATE '2014-06-30' - Dt_Customer",
    }
    reading = reading_of(formulas, ["Age < 100 AND (Income < 600000 OR Income IS NULL)"])
    table = prepared_from(data, reading)
    model, study, analysis = model_of(table, [*formulas, "Income"])
    found = applied(model, data)
    assert (table.rows, len(found.segments)) == (2236, 2240)
    assert found.segments.tolist() == table.spread(study.compare(analysis).now.segments).tolist()
    tenure = pd.Timestamp("2014-06-30") - pd.to_datetime(raw.Dt_Customer, dayfirst=True)
    assert found.prepared["Tenure"].values.tolist() == tenure.dt.days.tolist()
    assert found.prepared["Spend"].values.tolist() == raw[spend].sum(axis=1).tolist()


def test_a_model_of_transactions_prepares_the_customers_that_it_adds_up():
    lines = file_of(TRANSACTIONS.read_bytes())
    plan = Plan(
        customer="Customer ID",
        date="Date",
        amount="Price (£)",
        quantity="Quantity",
        order="Order ID",
    )
    made = Job(summarise(lines, plan)).result()
    customers = made.file("customers.csv")
    value = next(each.name for each in made.sheet.columns if each.name.startswith("Value"))
    reading = reading_of({"Basket": ratio_of(value, "Frequency")}, ["Frequency > 2"])
    table = prepared(customers.whole(customers.reading), reading)
    model, study, analysis = model_of(table, ["Basket", "Recency (days)"])
    found = Job(drift(model.but(plan=made.plan), lines, None)).result().assigned
    assert 0 < table.rows < table.file_rows
    assert found.segments.tolist() == table.spread(study.compare(analysis).now.segments).tolist()


def test_a_derived_number_can_be_a_category_whatever_the_decimal_mark(duckdb):
    file = people().to_csv(index=False, sep=";", decimal=",")
    reading = reading_of({"half": "a / 2"}).with_column("half", kind="nominal")
    model, study, analysis = model_of(prepared_from(file, reading), ["half", "b c"])
    fitted = study.compare(analysis).now.segments.tolist()
    assert applied(model, file).segments.tolist() == fitted
    assert [row[-1] or 0 for row in sorted(duckdb(model, people())[1])] == fitted
