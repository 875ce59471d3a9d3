import httpx
from mcp.server.fastmcp import FastMCP

from sites import is_documentation

server = FastMCP("docs")


@server.tool()
async def read_page(url: str) -> str:
    """Return the text of a documentation page."""
    if not is_documentation(url):
        return "Only documentation pages can be read."
    async with httpx.AsyncClient() as client:
        return (await client.get(url)).text
