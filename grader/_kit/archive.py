"""Making a zip that has the same bytes each time, on any system."""

import io
import stat
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_UNIX = 3


def is_script(content: bytes) -> bool:
    return content.startswith(b"#!")


def zipped(files: dict[str, bytes], comment: bytes = b"") -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        archive.comment = comment
        for name, content in files.items():
            member = ZipInfo(name)
            member.create_system = _UNIX  # Or unzip would ignore the mode.
            member.external_attr = (stat.S_IFREG | (0o755 if is_script(content) else 0o644)) << 16
            archive.writestr(member, content, ZIP_DEFLATED)
    return buffer.getvalue()
