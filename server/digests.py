"""Tells the same file from a changed one, whatever either is called."""

import hashlib
from weakref import WeakKeyDictionary

import pyarrow as pa

from commensura.clustering.results.source import Source

_DIGESTS: WeakKeyDictionary[Source, str] = WeakKeyDictionary()


def digest_of(source: Source) -> str:
    """Of the content, and of any reading that the command line asked for."""
    if source not in _DIGESTS:
        digest = hashlib.sha256(
            source.first_reading.model_dump_json(exclude_defaults=True).encode()
        )
        digest.update(_as_bytes(source.data))
        _DIGESTS[source] = digest.hexdigest()
    return _DIGESTS[source]


def _as_bytes(data: bytes | pa.Table) -> bytes | memoryview:
    if isinstance(data, bytes):
        return data
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, data.schema) as stream:
        stream.write_table(data.combine_chunks())
    return memoryview(sink.getvalue())
