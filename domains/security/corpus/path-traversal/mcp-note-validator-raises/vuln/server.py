from mcp.server.fastmcp import FastMCP

from notebook_store import read_note

server = FastMCP("notes")


@server.tool()
def open_note(title: str) -> str:
    """Return the text of a note."""
    return read_note(title)
