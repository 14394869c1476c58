from dataclasses import dataclass


@dataclass(frozen=True)
class Dialect:
    label: str
    sqlglot: str
    uses_laterals: bool = False
    unquotable: tuple[str, ...] = ()  # in a name


DIALECTS = {
    "duckdb": Dialect("DuckDB", "duckdb"),
    "postgres": Dialect("PostgreSQL", "postgres", uses_laterals=True),
    "spark": Dialect("Spark SQL", "spark", uses_laterals=True, unquotable=("${",)),
    "bigquery": Dialect("BigQuery", "bigquery", unquotable=("`", "\\")),
    "snowflake": Dialect("Snowflake", "snowflake"),
}
