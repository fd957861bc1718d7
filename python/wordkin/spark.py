"""Annotates a Spark DataFrame of tokens. Spark spreads the work, and repeats what is lost."""

import functools
from collections.abc import Iterator
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql.types import ArrayType, StringType, StructField, StructType

from .engine import Engine, load

COLUMNS = [
    StructField("wf_parents", ArrayType(StringType())),
    StructField("wf_class", StringType()),
]


@functools.cache
def _engine(language: str, options: tuple[tuple[str, Any], ...]) -> Engine:
    """One for each worker process, which Spark keeps from task to task and gives one core."""
    return load(language, **{"threads": 1, **dict(options)})


def annotate(
    tokens: DataFrame,
    language: str,
    *,
    word: str = "word",
    lemma: str | None = None,
    pos: str | None = None,
    **options: Any,
) -> DataFrame:
    """Adds `wf_parents` and `wf_class`, which are null for a token that is left alone.

    `word`, `lemma` and `pos` name columns of strings. `options` are those of `wordkin.load`; a path
    among them must exist here and on each worker.
    """
    load(language, **options)  # A mistake shows here, and not in every task.
    types = {field.name: field.dataType for field in tokens.schema}
    for name in filter(None, (word, lemma, pos)):
        if not isinstance(types.get(name), StringType):
            raise ValueError(f"there is no column of strings named {name!r}")
    if taken := [column.name for column in COLUMNS if column.name in types]:
        raise ValueError(f"there is a column named {taken[0]!r} already")

    def add_columns(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        engine = _engine(language, tuple(sorted(options.items())))
        for batch in batches:
            lemmas, tags = (batch[name].to_pylist() if name else None for name in (lemma, pos))
            answers = engine.annotate(batch[word].to_pylist(), lemmas, tags)
            parents = pa.array([each and each.parents for each in answers], pa.list_(pa.string()))
            classes = pa.array([each and each.word_class for each in answers], pa.string())
            yield batch.append_column("wf_parents", parents).append_column("wf_class", classes)

    return tokens.mapInArrow(add_columns, StructType([*tokens.schema, *COLUMNS]))
