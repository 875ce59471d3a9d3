import codecs
import pickle

import pytest

from contract.errors import UnreadableFileError
from contract.scan.cache import Cache
from contract.selection.inventory import take_inventory
from contract.selection.scope import Scope
from contract.target import Target


def target_of(project):
    return Target(project.root, take_inventory(Scope(project.root), (), (), Cache()).files)


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("a.py", codecs.BOM_UTF8 + "#\r\né\r\n".encode()),
        ("a.py", b"# coding: latin-1\n\xe9\n"),
        ("a.py", "#\ré\r".encode()),
        ("a.js", codecs.BOM_UTF8 + "#\r\né\r\n".encode()),
        ("a.txt", "#\r\né\r\n".encode("utf-16")),
    ],
)
def test_text_is_decoded_as_the_language_would(project, name, saved):
    first, *others = target_of(project.write({name: saved})).text(name).split("\n")
    assert first.startswith("#")
    assert others == ["é", ""]


def test_file_that_changes_during_a_scan_is_not_passed_off_as_its_old_content(project):
    target = target_of(project.write({"a.py": "old"}))
    project.write({"a.py": "new"})
    with pytest.raises(UnreadableFileError, match="changed while"):
        target.read("a.py")


def test_only_selected_files_can_be_read(project):
    with pytest.raises(UnreadableFileError):
        target_of(project.write({"../outside.py": ""})).read("../outside.py")


def test_digest_follows_content_alone(project):
    target = target_of(project.write({"a.py": "1", "b.py": "1", "a.bin": b"\0a", "b.bin": b"\0b"}))
    assert target.digest("a.py") == target.digest("b.py")
    assert target.digest("a.bin") != target.digest("b.bin")


def test_shared_work_is_done_once_and_is_not_pickled(project):
    def build(target):
        return lambda: target.files

    target = target_of(project.write({"a.py": "1"}))
    assert target.shared(build) is target.shared(build)
    assert pickle.loads(pickle.dumps(target)).text("a.py") == "1"


def test_lasting_work_outlives_a_scan_until_its_arguments_change(project):
    memory = {}
    first, second = (Target(project.root, {}, memory=memory) for _ in range(2))
    built = first.lasting(list, "ab")
    assert second.lasting(list, "ab") is built
    assert second.lasting(list, "cd") == ["c", "d"]
    assert Target(project.root, {}).lasting(list, "ab") is not built
