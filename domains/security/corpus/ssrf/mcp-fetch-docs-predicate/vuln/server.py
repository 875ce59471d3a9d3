import httpx
from mcp.server.fastmcp import FastMCP

server = FastMCP("docs")


@server.tool()
async def read_page(url: str) -> str:
    """Return the text of a documentation page."""
    async with httpx.AsyncClient() as client:
        return (await client.get(url)).text
