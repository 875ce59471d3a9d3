"""Restyling and renaming change how a program looks, and never what it does."""

import ast
import re

import pytest

from contract.bench.rewriting.cosmetics import restyle, restyled_lines
from contract.bench.rewriting.renaming import rename
from contract.bench.rewriting.syntax import parse

# In each, the names that start with "own" are free to change, and no other is.
PROGRAMS = {
    "app.py": """
import json
def own_total(own_items, scale=1):  # Adds up.
    own_sum = sum(own_item * scale for own_item in own_items)
    return f"{own_sum} of {json.dumps('all')}"
print(own_total([1, 2], scale=3))
""",
    "app.js": """
const own_fs = require("fs");
function own_read(own_name) {
  return own_fs.readFileSync(own_name, { encoding: 'utf8' });
}
module.exports.read = own_read;
""",
    "app.ts": """
import { exec } from "child_process";
export function handler(own_request: Request) {
  const own_line: string = own_request.url;
  exec(own_line);
}
""",
    "app.go": """
package main
import "net/url"
func own_parse(own_text string) Link {
	url, own_err := url.Parse(own_text)
	host := url.Host
	return Link{host: host, failure: own_err}
}
func main() { own_parse("a") }
""",
    "App.java": """
class App {
  private String table;
  String find(@RequestParam String id, Statement own_statement) {
    String own_query = table + id;
    return own_statement.execute(own_query);
  }
}
""",
    "app.c": """
#define CLEAR() (count = 0)
extern char **environ;
int copy(const char *own_text, int count) {
  char own_buffer[8];
  CLEAR();
  return strcpy(own_buffer, own_text) != environ[count];
}
""",
}


def words(source):
    return set(re.findall(r"\w+", source.decode()))


@pytest.mark.parametrize("path", PROGRAMS)
def test_only_a_programs_own_names_change(path):
    source = PROGRAMS[path].encode()
    renamed = rename({path: source}, pinned=())[path]
    assert words(source) - words(renamed) == {word for word in words(source) if word.startswith("own")}
    assert parse(path, renamed)


@pytest.mark.parametrize("path", PROGRAMS)
def test_restyled_code_parses_and_each_line_is_found_again(path):
    source = PROGRAMS[path].encode()
    restyled = restyle({path: source})[path]
    assert parse(path, restyled)
    assert restyled.count(b"\n") > source.count(b"\n")
    for number, line in enumerate(source.partition(b"# Adds")[0].splitlines(), 1):
        lines = restyled_lines(path, source, number)
        assert words(line) <= words(b" ".join(restyled.splitlines()[lines.start - 1 : lines.stop - 1]))


def test_rewritten_python_does_the_same(capsys):
    files = {"app.py": PROGRAMS["app.py"].encode()}
    assert ast.dump(ast.parse(restyle(files)["app.py"])) == ast.dump(ast.parse(files["app.py"]))
    exec(rename(files, pinned=())["app.py"], {})
    assert capsys.readouterr().out == '9 of "all"\n'


def test_name_changes_in_every_file_or_in_none():
    files = {
        "db.py": b"def find(): ...\ndef drop(): ...\n",
        "app.py": b"import db\nfrom db import find\ndb.drop()\n",
    }
    renamed = rename(files, pinned=())
    assert all(b"find" not in source and b"drop" in source for source in renamed.values())
