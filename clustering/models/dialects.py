from dataclasses import dataclass


@dataclass(frozen=True)
class Dialect:
    label: str
    sqlglot: str
    uses_laterals: bool = False
    unquotable: tuple[str, ...] = ()  # in a name
    longest: int | None = None  # query, in bytes


DIALECTS = {
    "duckdb": Dialect("DuckDB", "duckdb"),
    "postgres": Dialect("PostgreSQL", "postgres", uses_laterals=True),
    "spark": Dialect("Spark SQL", "spark", uses_laterals=True, unquotable=("${",)),
    "bigquery": Dialect("BigQuery", "bigquery", unquotable=("`", "\\"), longest=1_000_000),
    "snowflake": Dialect("Snowflake", "snowflake"),
}
