"""`audit-gate mcp`, through the official client and a real process."""

import asyncio
import os

from mcp import Client, StdioServerParameters


def converse(folder, conversation):
    async def run():
        server = StdioServerParameters(command="audit-gate", args=["mcp", str(folder)], env=dict(os.environ))
        async with asyncio.timeout(60), Client(server) as client:
            await conversation(client)

    asyncio.run(run())


async def ask(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content


def test_agent_scans_edits_and_asks_about_the_finding(shop):
    # Enough files for worker processes, which must leave the protocol's pipes alone.
    shop.commit({f"lib/part_{number}.py": f"size = {number}" for number in range(40)})

    async def conversation(client):
        tools = (await client.list_tools()).tools
        assert {"scan", "explain", "coverage", "surface"} <= {tool.name for tool in tools}
        assert (await ask(client, "scan", since="HEAD"))["verdict"]["status"] == "passed"

        shop.write({"app.py": shop.UNGUARDED})
        first, second = await asyncio.gather(*(ask(client, "scan", since="HEAD") for _ in range(2)))
        [finding] = first["findings"]
        assert first == second
        assert (first["verdict"]["status"], finding["place"]) == ("blocked", "tools.py:4")
        assert await ask(client, "explain", name=finding["id"]) in shop.findings("--no-cache")
        assert (await ask(client, "explain", name=finding["rule"]))["severity"] == 5
        assert [route["path"] for route in (await ask(client, "surface"))["routes"]] == ["/ping"]
        assert (await ask(client, "coverage"))["coverage"]["examined"]["python"] == 42

        shop.write({"app.py": shop.GUARDED})
        assert (await ask(client, "scan", since="HEAD"))["findings"] == []
        assert (await ask(client, "scan", since="--output=x"))["verdict"]["status"] == "incomplete"

    converse(shop.root, conversation)


def test_server_reads_nothing_outside_its_folder(shop):
    shop.commit({"inner/part.py": "size = 1"}).write({"app.py": shop.UNGUARDED})
    (shop.root / "inner/link").symlink_to("..")

    async def conversation(client):
        for tool in ("scan", "surface", "coverage"):
            for path in ("..", "../app.py", str(shop.root), "link/app.py"):
                result = await client.call_tool(tool, {"paths": [path]})
                assert result.is_error
                assert "outside the folder" in result.content[0].text
        assert (await ask(client, "scan"))["findings"] == []
        assert (await ask(client, "scan", since="HEAD"))["findings"] == []
        assert (await ask(client, "surface"))["routes"] == []
        assert (await ask(client, "coverage"))["coverage"]["examined"] == {"python": 1}

    converse(shop.root / "inner", conversation)
