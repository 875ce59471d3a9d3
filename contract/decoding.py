"""Turn a file's bytes into the text that line and column numbers refer to."""

import codecs
import io
import tokenize

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def decode(data: bytes, language: str | None = None, *, errors: str = "replace") -> str:
    """Decode as the language would, and end every line with a line feed.

    Raises `SyntaxError`, `LookupError` or `UnicodeError` if Python itself would refuse the coding line.
    """
    if data.startswith(UTF16_MARKS):
        encoding = "utf-16"
    elif language == "python":
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
    else:
        encoding = "utf-8-sig"
    return io.TextIOWrapper(io.BytesIO(data), encoding, errors=errors).read()
