import re
from subprocess import check_output as capture

from mcp.server.fastmcp import FastMCP

server = FastMCP("history")


@server.tool()
def describe_commit(commit: str) -> str:
    """Show the subject of a commit."""
    if re.fullmatch(r"[0-9a-f]{7,40}", commit) is None:
        raise ValueError("Expected a commit id")
    return capture("git log -1 --format=%s " + commit, shell=True, text=True)
