"""Finds the column that says which currency an amount is in."""

import re

from commensura.clustering.tables.column import Column
from commensura.clustering.tables.reading.names import name_words
from commensura.clustering.tables.reading.numbers import CURRENCY
from commensura.clustering.tables.table import Table
from commensura.clustering.tables.transactions.currencies import code_of
from commensura.clustering.tables.transactions.lines import signs_in

NAMES = set(
    "currency ccy curr devise währung waehrung moneda divisa moeda valuta valuutta munt waluta "
    "měna валюта 币种 货币 通貨 통화".split()
)
# Codes that show what a column holds, though reading does not take them off an amount.
OTHER_CODES = set(
    "AED ARS BDT BGN CLP COP EGP GHS HKD IDR ILS ISK KES KRW KZT LKR MAD MXN MYR NGN PEN PHP PKR "
    "QAR RON RSD SAR SGD THB TRY TWD TZS UAH UGX VND XAF XOF".split()
)
CONVERTED = {"converted", "reporting", "settlement"}
A_CURRENCY = re.compile(CURRENCY, re.IGNORECASE)
# Some signs, such as TL and kr, could as well be a word or a code for something else.
A_CODE = re.compile(r"[a-z]{3}|.*[^\w.].*", re.IGNORECASE)


def _holds_currencies(column: Column) -> bool:
    words = set(name_words(column.name))
    if column.kind in ("numeric", "date"):
        # Such as 978 under Currency or currency_id, but not a rate or an amount.
        is_named_so = bool(words & NAMES) and words <= NAMES | {"id", "code"}
        return is_named_so and column.kind == "numeric" and not (column.present % 1).any()
    if len(column.levels) > 1 and OTHER_CODES.issuperset(map(code_of, column.levels)):
        return True
    known = [
        each for each in column.levels if A_CURRENCY.fullmatch(each) and A_CODE.fullmatch(each)
    ]
    is_evident = bool(known) and all(len(each) <= 4 for each in column.levels)
    return is_evident or bool(words & NAMES)


def _names_its_currency(name: str) -> bool:
    """Such as amount_usd or Total (€)."""
    return any(map(A_CURRENCY.fullmatch, re.findall(r"[^\W_]{3,}|[^\w\s]", name)))


def currency_column(table: Table, amount: str) -> str:
    """The one whose name is most like the amount's, or else the nearest. "" if there is none."""
    words, names = set(name_words(table[amount].name)), [each.name for each in table.columns]

    def distance(name: str) -> tuple[int, int, int]:
        own = set(name_words(name)) - NAMES - {"code"}
        return -len(own & words), len(own - words), abs(names.index(name) - names.index(amount))

    found = [each.name for each in table.columns if _holds_currencies(each)]
    if words & CONVERTED:
        found = [name for name in found if words & CONVERTED & set(name_words(name))]
    return "" if _names_its_currency(amount) else min(found, key=distance, default="")


def _currencies_of(table: Table, amount: str) -> set[str]:
    column = currency_column(table, amount)
    cells = table[column].cells if column else signs_in(table[amount])
    return set(map(code_of, cells.unique().drop_null().to_pylist())) - {""}


def in_one_currency(table: Table, amounts: list[str]) -> str:
    """The first amount; or if it is in several currencies, one that is known to be converted."""

    def is_converted(name: str) -> bool:
        is_named_so = _names_its_currency(name) or bool(CONVERTED.intersection(name_words(name)))
        currencies = len(_currencies_of(table, name))
        # Some exports leave it blank wherever there was nothing to convert.
        is_whole = table[name].missing <= table[amounts[0]].missing
        return is_whole and (currencies == 1 or (is_named_so and not currencies))

    if len(_currencies_of(table, amounts[0])) < 2:
        return amounts[0]
    return next(filter(is_converted, amounts), amounts[0])
