"""The options that overrule how a file is read. They mirror the Data tab."""

import csv
import os
import re
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from commensura.clustering.base.codes import Code
from commensura.clustering.base.errors import InputError
from commensura.clustering.base.notes import Note
from commensura.clustering.base.sentences import offer, sentence

if TYPE_CHECKING:
    from commensura.clustering.tables.reading.expected import File
    from commensura.clustering.tables.reading.options import Reading
    from commensura.clustering.tables.table import Table

Command = TypeVar("Command", bound=Callable[..., None])

FOR_THE_FILE = {
    "sheet": ("NAME", "The sheet of a workbook."),
    "encoding": ("NAME", "Such as utf-8 or cp1250."),
    "separator": ("MARK", "One character, or tab."),
    "header_row": ("N", "Counted among the rows that are not empty. 0 for no header."),
    "extra_rows": ("HOW", "Totals, units and footnotes: skip, skip-doubtful or keep."),
    "answers": ("HOW", "A survey's words and codes: meant, keep-codes or as-typed."),
}
FOR_A_COLUMN = {
    "kind": ("KIND", "numeric, nominal, ordinal, hierarchy, date or text."),
    "role": ("ROLE", "cluster, profile, id or ignore."),
    "decimal": ("point|comma", "Its decimal mark."),
    "date_order": ("dmy|mdy", "Day first or month first."),
    "order": ("LOW,...,HIGH", "Make it ordinal, in this order."),
    "spellings": ("merge|keep", "Levels that differ only in case or spaces."),
    "cells": ("meant|as-typed", "Whether a scale, codes or options are read into them."),
}


def flag_of(setting: str) -> str:
    return "--" + setting.replace("_", "-")


def reading_options(command: Command) -> Command:
    for setting, (value, meaning) in reversed((FOR_THE_FILE | FOR_A_COLUMN).items()):
        many = setting in FOR_A_COLUMN
        metavar = f"COLUMN={value}" if many else value
        command = click.option(flag_of(setting), metavar=metavar, multiple=many, help=meaning)(
            command
        )
    return command


def overruled(reading: "Reading", options: dict[str, Any]) -> "Reading":
    given = {name: options[name] for name in FOR_THE_FILE if options[name] is not None}
    if given.get("separator") in ("tab", r"\t"):
        given["separator"] = "\t"
    reading = reading.but(**given)
    for setting in FOR_A_COLUMN:
        for column, value in by_column(setting, options[setting]).items():
            reading = reading.with_column(
                column, **{setting: items_of(value) if setting == "order" else value}
            )
    return reading


def file_at(path: Path, options: dict[str, Any]) -> "File":
    """To be read a part at a time."""
    from commensura.clustering.tables.reading.expected import File
    from commensura.clustering.tables.reading.files import AUTOMATIC, opened

    return File(path.name, lambda: opened(path), overruled(AUTOMATIC, options))


def by_column(setting: str, given: tuple[str, ...]) -> dict[str, str]:
    """A column's name may contain =, and so may an order's levels or a group's members."""
    is_list = setting in ("order", "group")
    parts = [each.partition("=") if is_list else each.rpartition("=") for each in given]
    for option, (column, sign, _) in zip(given, parts, strict=True):
        if not (column and sign):
            raise InputError(f"{flag_of(setting)} takes COLUMN=VALUE, and was given “{option}”.")
    return {column.strip(): value.strip() for column, _, value in parts}


def items_of(text: str) -> list[str]:
    return [
        item.strip()
        for item in next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])
    ]


def worded(note: Note) -> str:
    """A note with its one-click choice spelt as an option."""
    if note.code is Code.RIVALS:
        return f"{sentence(note)} Choose with {flag_of(note.values['setting'])}."
    if note.code is Code.ORDER_UNKNOWN:
        return (
            f"{sentence(note)} Give it with {pasteable('--order', f'{note.column}=LOW,...,HIGH')}."
        )
    if note.code is Code.JUST_AGREEING:
        option = pasteable("--centre", note.values["centre"])
        return f"{sentence(note)} Take each person’s own average off with {option}."
    if not (choice := note.choice):
        return sentence(note)
    value = f"{choice.column}={choice.value}" if choice.column else choice.value
    return f"{sentence(note)} {offer(note)} with {pasteable(flag_of(choice.setting), value)}."


def pasteable(*arguments: str) -> str:
    """As typed into this system's shell. Double quotes suit cmd, PowerShell and sh alike."""

    def typed(argument: str) -> str:
        if re.fullmatch(r"--[\w-]+|-\w|[\w/][\w./:-]*", argument):
            return argument
        if os.name == "nt":
            # A program takes a backslash before a quote for an escape.
            return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", argument).replace('"', '""') + '"'
        return shlex.quote(argument) if re.search(r'["$`\\!]', argument) else f'"{argument}"'

    return " ".join(map(typed, arguments))


def transactions_notes(table: "Table", file: Path) -> list[str]:
    """The page's warning, if it applies, with the command that cures it."""
    from commensura.clustering.tables.reading.omissions import transactions_warning
    from commensura.clustering.tables.transactions.guessing import guess_plan, repeated_customers

    if not (customers := repeated_customers(table)):
        return []
    command = ["commensura", "summarise", str(file), "--customer", guess_plan(table).customer]
    if sheet := table.form.chosen_sheet:
        command += ["--sheet", sheet]
    cure = pasteable(*command, "--out", f"{file.stem}_by_customer.csv")
    warning = sentence(transactions_warning(table, customers))
    return [f"{warning} Make one row per customer: {cure}"]
