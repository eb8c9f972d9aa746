"""Turn PGN dumps into one Parquet data set, with a Spark task for each dump, and query it."""

import argparse
import hashlib
import subprocess
import uuid
from functools import partial
from pathlib import Path

from pyspark.sql import SparkSession


def part_name(dump: Path) -> str:
    """The same for every attempt at a dump, and different for dumps in different folders."""
    return f"part-{hashlib.sha256(bytes(dump)).hexdigest()[:16]}.parquet"


def convert(dump: Path, folder: Path, command: list[str]) -> None:
    """Run on an executor. A second attempt replaces the first one's part, so no row is doubled."""
    # Spark reads no file whose name starts with a dot, so a killed attempt adds no rows.
    draft = folder / f".{uuid.uuid4().hex}.draft"
    try:
        subprocess.run([*command, "--format", "parquet", "-o", draft, dump], check=True)
        draft.replace(folder / part_name(dump))
    finally:
        draft.unlink(missing_ok=True)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dumps", nargs="+", type=Path, help="PGN files, plain or compressed")
    parser.add_argument("--out", required=True, type=Path, help="the data set's folder")
    parser.add_argument("--per", choices=["game", "move"], default="game")
    parser.add_argument("--columns", default="default,speed,end_reason")
    parser.add_argument("--pgnkit", default="pgnkit", help="the program, on each executor")
    parser.add_argument(
        "--query",
        default="SELECT file, count(*) AS rows FROM chess GROUP BY file ORDER BY file",
        help="SQL to run on the data set, which is the table `chess`",
    )
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    # The largest first, so that no executor starts a long task when the others are done.
    dumps = sorted({dump.resolve() for dump in args.dumps}, key=lambda dump: -dump.stat().st_size)
    folder = args.out.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    strangers = {path.name for path in folder.glob("[!._]*")} - set(map(part_name, dumps))
    if strangers:
        raise SystemExit(f"{folder} holds {min(strangers)}, which is from none of these dumps")

    spark = SparkSession.builder.appName("pgnkit").getOrCreate()
    threads = spark.sparkContext.getConf().get("spark.task.cpus", "1")
    command = [args.pgnkit, "analyze", f"-j{threads}", "--per", args.per, "--columns", args.columns]
    tasks = spark.sparkContext.parallelize(dumps, numSlices=len(dumps))
    tasks.foreach(partial(convert, folder=folder, command=command))

    spark.read.parquet(f"file:{folder}").createOrReplaceTempView("chess")
    spark.sql(args.query).show(100, truncate=False)
    spark.stop()


if __name__ == "__main__":
    main()
