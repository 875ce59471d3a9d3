"""Follow values, line by line, through a step's script to the outputs and variables that it sets."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from contract.finding import Place
from domains.security.detectors.workflows.document import Node
from domains.security.detectors.workflows.events import event_field, outsiders
from domains.security.detectors.workflows.values import Contexts, Kind, Value, through, union, without_text

PULL_REF = re.compile(r"\bpull/[^/\n]{1,200}/(?:head|merge)\b")

_LINE = re.compile(r"\S(?:\\\n|.)*")
_WORD = re.compile(r"(?<![\w.])[A-Za-z_]\w*")

_SHELL_VARIABLE = re.compile(r"\$(?:\{|env:)?(\w+)")
_SHELL_ASSIGNMENT = re.compile(r"(?:(?:export|local|readonly) +)?\$?(\w+) ?=(?!=)")
_SHELL_ENTRY = re.compile(r"""(?:^|echo +(?:-\w+ +)?|printf +|set-output name=)["']?([\w-]+)(=|<<|::)""")
_SHELL_FILE = re.compile(r"GITHUB_(OUTPUT|ENV)\b|::set-(output)")
_SHELL_CLEANING = re.compile(
    r"\btr +-(?:cd|dc|c|cs)\b|s[/|#]\[\^[\w.:/\[\]-]{1,40}\]|\$\{\w+//\[[!^]"
    r"|\| *(?:wc|base64(?! +-+d)|(?:md5|sha\d+)sum|grep +-\w{0,4}[cq]|grep +-\w{0,4}o(?![^|]{0,200}\.[*+]))"
)
_SHELL_CHECK = re.compile(r"""\$\{?(\w+)\}?"? +=~ +\^(?:\\\.|\[[\w./-]+\]|[\w(){},|?*+/-])+\$ """)
_SHELL_REFUSAL = re.compile(r"\bexit\b|\bthen\b")
_SHELL_TEST = re.compile(r"^(?:if |elif )?\[.*?\] *(?:; *then|&&|\|\|)")
_HERE_DOCUMENT = re.compile(r"""cat .*?<<-? ?["']?(\w+)""")
_EVENT_QUERY = re.compile(r"""[ '"]((?:\.\w+)+)""")
_GH_VIEW = re.compile(r"\bgh +(?:pr|issue) +view\b|\bgh +api\b")
_GH_SELECTION = re.compile(r" (?:--json|--jq|-q|jq) ")
_REMOTE_CALL = re.compile(r"\$\( *(?:gh|curl) ")
_GH_FIELDS = {
    Kind.TEXT: re.compile(r"\b(?:title|body|headRefName)\b|\.head\.ref\b"),
    Kind.CHANGE: re.compile(r"\bheadRefOid\b|\.head\.(?:sha|repo\.full_name)\b"),
}

_JS_ASSIGNMENT = re.compile(r"(?:(?:const|let|var) +)?(\w+) *\+?=(?!=)")
_JS_EXPORT = re.compile(r"""core\.(setOutput|exportVariable)\(\s*["'`]([\w-]+)["'`]|\breturn\b""")
_JS_STRING = re.compile(r"""'[^']*'|"[^"]*\"""")
_JS_PAYLOAD = re.compile(r"context\.payload((?:\??\.\w+)+)")
_JS_ENVIRONMENT = re.compile(r"process\.env\.(\w+)")
_JS_CLEANING = re.compile(
    r"\b(?:Number|parseInt|Boolean)\(|\.(?:includes|startsWith|endsWith|test|match|exec)\(|\.length\b"
    r"|\.replace(?:All)?\(/\[\^|[=!]==?|\bawait\b"
)


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    place: Place
    value: Value


@dataclass(slots=True)
class Effects:
    lines: list[Line] = field(default_factory=list)
    outputs: dict[str, Value] = field(default_factory=dict)
    environment: dict[str, Value] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Script:
    node: Node
    trigger: str
    contexts: Contexts
    pasted: Sequence[tuple[int, Value]]
    """What the runner pastes in, by its offset in the script."""

    def as_shell(self) -> Effects:
        effects = Effects()
        variables: dict[str, Value] = {}
        files = _CommandFiles(effects)
        can_refuse = bool(_SHELL_REFUSAL.search(self.node.text))
        for text, place, pasted in self._lines("#"):
            # What a test looks at is not what the command after it writes.
            command = _SHELL_TEST.sub("", text)
            value = union([pasted, *self._shell_values(command, place, variables)])
            if _REMOTE_CALL.search(text):
                # What is sent to a server is not what it answers.
                value = union([without_text(value), *self._answers(text, place)])
            effects.lines.append(Line(text, place, value))
            if _SHELL_CLEANING.search(text):
                value = without_text(value)
            if can_refuse and (checked := _SHELL_CHECK.search(text)):
                variables[checked[1]] = {}
            if not files.in_here_document and (assigned := _SHELL_ASSIGNMENT.match(text)):
                variables[assigned[1]] = value
            else:
                files.write(Line(command, place, value))
        return effects

    def as_javascript(self) -> Effects:
        effects = Effects()
        variables: dict[str, Value] = {}
        for text, place, pasted in self._lines("//"):
            code = _JS_STRING.sub("''", text)
            export, assigned = _JS_EXPORT.search(text), _JS_ASSIGNMENT.match(code)
            if export:
                code = _JS_STRING.sub("''", text[export.end() :])
            elif assigned:
                code = code[assigned.end() :]
            value = union([pasted, *self._javascript_values(code, place, variables)])
            if _JS_CLEANING.search(code):
                value = without_text(value)
            if export:
                name = export[2] or "result"
                destination = effects.environment if export[1] == "exportVariable" else effects.outputs
                _add(destination, {name: through(value, place, f"written as {name}")})
            elif assigned:
                variables[assigned[1]] = value
        return effects

    def _lines(self, comment: str) -> Iterator[tuple[str, Place, Value]]:
        offsets = [offset for offset, _ in self.pasted]
        for line, place in self.node.find(_LINE):
            if not line[0].startswith(comment):
                within = self.pasted[bisect_left(offsets, line.start()) : bisect_left(offsets, line.end())]
                yield line[0], place, union(value for _, value in within)

    def _shell_values(self, text: str, place: Place, variables: dict[str, Value]) -> Iterator[Value]:
        for name in _SHELL_VARIABLE.findall(text):
            yield variables[name] if name in variables else self.contexts.get(("env", name.lower()))
            if name == "GITHUB_HEAD_REF":
                yield event_field(self.trigger, ("github", "head_ref"), False, place)
        if "GITHUB_EVENT_PATH" in text:
            yield from (self._payload(query, place) for query in _EVENT_QUERY.findall(text))
        if PULL_REF.search(text):
            yield outsiders(self.trigger, Kind.CHANGE, "a pull request's ref", place)

    def _answers(self, text: str, place: Place) -> Iterator[Value]:
        *command, selection = _GH_SELECTION.split(text)
        if command and _GH_VIEW.search(text):
            for kind, fields in _GH_FIELDS.items():
                if fields.search(selection):
                    yield outsiders(self.trigger, kind, "what gh returns", place)

    def _javascript_values(self, code: str, place: Place, variables: dict[str, Value]) -> Iterator[Value]:
        yield from (variables.get(name, {}) for name in _WORD.findall(code))
        yield from (self.contexts.get(("env", name.lower())) for name in _JS_ENVIRONMENT.findall(code))
        for fields in _JS_PAYLOAD.findall(code):
            # The last name may be a method, such as trim.
            yield from (self._payload(path, place) for path in (fields, fields.rpartition(".")[0]))
        for kind, name in ((Kind.CHANGE, ".head.sha"), (Kind.TEXT, ".head.ref")):
            if name in code:
                yield outsiders(self.trigger, kind, f"a pull request's {name[1:]}", place)

    def _payload(self, fields: str, place: Place) -> Value:
        path = ("github", "event", *fields.replace("?", "").split(".")[1:])
        return event_field(self.trigger, path, False, place)


class _CommandFiles:
    """What a shell script appends to `$GITHUB_OUTPUT` and `$GITHUB_ENV`."""

    def __init__(self, effects: Effects) -> None:
        self._effects = effects
        self._destination = effects.outputs
        # These wait for their file, which is named after a group of commands.
        self._entries: dict[str, Value] = {}
        self._multiline = ""
        self.in_here_document = ""

    def write(self, line: Line) -> None:
        entry = _SHELL_ENTRY.search(line.text)
        if entry:
            self._multiline = entry[1] if entry[2] == "<<" else ""
        if name := entry[1] if entry else self._multiline:
            _add(self._entries, {name: through(line.value, line.place, f"written as {name}")})
        if line.text == self.in_here_document:
            self.in_here_document = ""
        if file := _SHELL_FILE.search(line.text):
            self._destination = self._effects.environment if file[1] == "ENV" else self._effects.outputs
            if opened := _HERE_DOCUMENT.match(line.text):
                self.in_here_document = opened[1]
        if file or self.in_here_document:
            _add(self._destination, self._entries)
        if file or self.in_here_document or " > " in line.text or " >> " in line.text:
            self._entries = {}


def _add(destination: dict[str, Value], entries: dict[str, Value]) -> None:
    """Branches are not told apart, so a name keeps all that it was ever given."""
    for name, value in entries.items():
        destination[name] = union([destination.get(name, {}), value])
