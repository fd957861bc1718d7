"""A real cluster on this machine, which loses an executor in the middle of the job."""

import itertools
import os
import signal
import sys
import tempfile
import unittest
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as parquet
import wordkin
import wordkin.spark
from pyspark.sql import SparkSession

NOUNS = ["Haus", "Boot", "Tür", "Garten", "Stadt", "Kind", "Wasser", "Berg", "Licht", "Zeit"]
PARTITIONS = 6


def make_tokens():
    words = [a + b.lower() + c.lower() for a, b, c in itertools.product(NOUNS, repeat=3)]
    words = [*words, "die", "1990", None, "", "null"] * 12
    tags = itertools.islice(itertools.cycle(["NOUN", None, "NOUN", "PROPN"]), len(words))
    return pa.table({"id": range(len(words)), "word": words, "upos": list(tags)})


def killing_once(mark):
    """Passes batches on. The first task to get to its second batch kills its own executor."""

    def stage(batches):
        for number, batch in enumerate(batches):
            if number == 1 and not os.path.exists(mark):
                process = os.getpid()
                while "ExecutorBackend" not in Path(f"/proc/{process}/cmdline").read_text():
                    process = int(
                        Path(f"/proc/{process}/stat").read_text().rsplit(")")[-1].split()[1]
                    )
                try:
                    with open(mark, "x") as file:
                        file.write(str(process))
                    os.kill(process, signal.SIGKILL)
                except FileExistsError:
                    pass
            yield batch

    return stage


class SparkTest(unittest.TestCase):
    def test_a_lost_executor_changes_nothing(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        tokens = make_tokens()
        parquet.write_table(tokens, folder / "in.parquet")
        os.environ.update(
            PYSPARK_PYTHON=sys.executable, SPARK_LOCAL_IP="127.0.0.1", SPARK_SCALA_VERSION="2.13"
        )
        spark = (
            SparkSession.builder.master("local-cluster[2,1,1024]")
            .config("spark.ui.enabled", "false")
            .config("spark.ui.showConsoleProgress", "false")
            .config("spark.log.level", "OFF")
            .config("spark.sql.execution.arrow.maxRecordsPerBatch", "500")
            .config("spark.executorEnv.PYTHONPATH", os.environ["PYTHONPATH"])
            .getOrCreate()
        )
        self.addCleanup(spark.stop)
        frame = spark.read.parquet(str(folder / "in.parquet")).repartition(PARTITIONS)
        with self.assertRaisesRegex(ValueError, "no column of strings named 'id'"):
            wordkin.spark.annotate(frame, "de", word="id")
        frame = wordkin.spark.annotate(frame, "de", pos="upos")
        frame.mapInArrow(killing_once(str(folder / "killed")), frame.schema).write.parquet(
            str(folder / "out")
        )

        self.assertFalse(Path("/proc", (folder / "killed").read_text(), "exe").exists())
        result = parquet.read_table(folder / "out").sort_by("id")
        alone = wordkin.load("de").annotate(
            tokens["word"].to_pylist(), tags=tokens["upos"].to_pylist()
        )
        self.assertEqual(result.select(tokens.column_names).to_pydict(), tokens.to_pydict())
        self.assertEqual(
            result["wf_parents"].to_pylist(), [each and list(each.parents) for each in alone]
        )
        self.assertEqual(
            result["wf_class"].to_pylist(), [each and each.word_class for each in alone]
        )
        self.assertGreater(sum(map(bool, alone)), len(alone) / 2)
