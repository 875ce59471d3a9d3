from subprocess import check_output as capture

from mcp.server.fastmcp import FastMCP

server = FastMCP("history")


@server.tool()
def describe_commit(commit: str) -> str:
    """Show the subject of a commit."""
    return capture("git log -1 --format=%s " + commit, shell=True, text=True)
