"""Real databases. Each fixture gives a function from a model and a table to the query's rows."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
import pytest

from commensura.clustering.models.sql import sql_for
from scripts.check_warehouses import postgres_programs


def arrow(table):
    return pa.Table.from_pandas(table, preserve_index=False)


@pytest.fixture(
    params=[
        "duckdb",
        pytest.param("postgres", marks=pytest.mark.warehouse),
        pytest.param("spark", marks=pytest.mark.warehouse),
    ]
)
def database(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def duckdb():
    import duckdb

    def run(model, table):
        with duckdb.connect() as database:
            database.register("given", arrow(table))
            database.execute('CREATE SCHEMA "a b"; CREATE TABLE "a b"."my.table" AS FROM given')
            found = database.execute(sql_for(model, 'a b."my.table"', "duckdb"))
            return [each[0] for each in found.description], found.fetchall()

    return run


@pytest.fixture(scope="session")
def postgres():
    import psycopg
    from psycopg.sql import SQL, Identifier

    types = {
        "double": "float8",
        "int64": "bigint",
        "bool": "boolean",
        "decimal128(10, 2)": "numeric(10, 2)",
        "large_string": "text",
        "string": "text",
    }
    programs, user = postgres_programs(), "postgres" if os.geteuid() == 0 else None
    with TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def control(program, *arguments):
            command = [programs / program, "-D", Path(folder) / "data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        def run(model, table):
            rows = arrow(table)
            columns = SQL(",").join(
                Identifier(each.name) + SQL(" " + types.get(str(each.type), "timestamp"))
                for each in rows.schema
            )
            with psycopg.connect(host=folder, user="tests", dbname="postgres") as database:
                cursor = database.execute(SQL('CREATE TEMP TABLE "My table" ({})').format(columns))
                with cursor.copy('COPY "My table" FROM STDIN') as copy:
                    for row in rows.to_pylist():
                        copy.write_row(list(row.values()))
                cursor.execute(sql_for(model, "My table", "postgres"))
                return [each.name for each in cursor.description], cursor.fetchall()

        control("initdb", "-U", "tests", "-E", "UTF8", "--locale", "C.UTF-8", "-A", "trust")
        # It listens only on a socket in its own private folder.
        control("pg_ctl", "-w", "-o", f"-h '' -k {folder}", "start")
        yield run
        control("pg_ctl", "-w", "-m", "immediate", "stop")


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    from pyspark.sql import SparkSession

    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    settings = {
        "spark.ui.enabled": "false",
        "spark.driver.host": "127.0.0.1",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
    }
    session = SparkSession.builder.master("local[1]").config(map=settings).getOrCreate()

    def run(model, table):
        path = tmp_path_factory.mktemp("table") / "rows.parquet"
        table.to_parquet(path, coerce_timestamps="us", index=False)
        session.read.parquet(str(path)).createOrReplaceTempView("people")
        found = session.sql(sql_for(model, "people", "spark"))
        return found.columns, found.collect()

    yield run
    session.stop()
