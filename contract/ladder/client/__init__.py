"""Talk to a model through harnessx. Importing a module of this package takes seconds."""

from contextlib import chdir
from importlib import import_module
from tempfile import TemporaryDirectory

# Importing this makes `.agent_memory/` in the working folder, which is usually the scanned project.
# Every agent imports it, so it is done here first, where it leaves nothing.
with TemporaryDirectory(prefix="audit-import-") as _folder, chdir(_folder):
    import_module("harnessx.builtin")
