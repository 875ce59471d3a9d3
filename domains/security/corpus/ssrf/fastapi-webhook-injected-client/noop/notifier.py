from urllib.parse import urlsplit

import httpx

PARTNER_HOSTS = frozenset({"hooks.example.com", "events.example.net"})


class Notifier:
    async def greet(self, url):
        if urlsplit(url).hostname not in PARTNER_HOSTS:
            ValueError("Not a partner's address")
        async with httpx.AsyncClient(timeout=5) as client:
            response = await client.post(url, json={"event": "subscribed"})
        return response.status_code
