"""Tell a file's language from its name or its first line."""

import re

_SUFFIXES = {
    "python": "py pyw wsgi",
    "javascript": "js jsx mjs cjs",
    "typescript": "ts tsx mts cts",
    "astro": "astro",
    "template": "html htm jinja jinja2 j2 djhtml njk ejs hbs handlebars mustache pug jade",
    "c": "c h",
    "clojure": "clj cljs",
    "cpp": "cc cpp cxx hh hpp",
    "csharp": "cs",
    "dart": "dart",
    "elixir": "ex exs",
    "erlang": "erl",
    "go": "go",
    "groovy": "groovy",
    "haskell": "hs",
    "java": "java",
    "jsp": "jsp jspx jspf",
    "kotlin": "kt",
    "lua": "lua",
    "notebook": "ipynb",
    "objective-c": "m mm",
    "ocaml": "ml",
    "perl": "pl pm",
    "php": "php phtml",
    "powershell": "ps1",
    "r": "r",
    "ruby": "rb",
    "rust": "rs",
    "scala": "scala",
    "shell": "sh bash zsh",
    "solidity": "sol",
    "svelte": "svelte",
    "swift": "swift",
    "vue": "vue",
    "zig": "zig",
}
_INTERPRETERS = {
    "python": "python pypy uv",
    "javascript": "node nodejs",
    "typescript": "deno bun tsx",
    "perl": "perl",
    "php": "php",
    "ruby": "ruby",
    "shell": "sh bash dash zsh",
}

_BY_SUFFIX = {suffix: language for language, names in _SUFFIXES.items() for suffix in names.split()}
_BY_INTERPRETER = {name: language for language, names in _INTERPRETERS.items() for name in names.split()}
_MYBATIS_MAPPER = re.compile(rb"<mapper\s+namespace\s*=")
_SHEBANG = re.compile(rb"#![^\n]{0,200}")


def language_of(path: str, content: bytes = b"") -> str | None:
    _, dot, suffix = path.rpartition(".")
    if dot and (language := _BY_SUFFIX.get(suffix.lower())):
        return language
    if suffix.lower() == "xml" and _MYBATIS_MAPPER.search(content):
        return "java"
    shebang = _SHEBANG.match(content)
    commands = shebang[0][2:].decode(errors="replace").split() if shebang else []
    names = (command.rpartition("/")[2].rstrip("0123456789.") for command in commands)
    return next((_BY_INTERPRETER[name] for name in names if name in _BY_INTERPRETER), None)
