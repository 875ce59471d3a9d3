"""Which version this is, and where its code and data lie."""

from pathlib import Path

VERSION = "0.1.0"
INSTALLATION = Path(__file__).parent.parent
