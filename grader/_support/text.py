"""Turning the bytes of a file that someone saved into text."""

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def text_of(content: bytes) -> str | None:
    """Read UTF-8, UTF-16 or Windows' Western encoding. Return None for anything else."""
    if content.isascii() and b"\0" not in content:
        return content.decode()  # Every command reads an assignment.yaml: spare it the import.
    from charset_normalizer import from_bytes  # 25 ms, which most commands have no need of.

    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=0.5)
    # Not `best()`, which now and then takes a lone accent in UTF-8 for two of Windows'.
    found = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    return None if found is None else str(found)
