import httpx


class Notifier:
    async def greet(self, url):
        async with httpx.AsyncClient(timeout=5) as client:
            response = await client.post(url, json={"event": "subscribed"})
        return response.status_code
