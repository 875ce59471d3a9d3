import httpx

import options


async def list_companies():
    async with httpx.AsyncClient(verify=options.CHECK_CERTIFICATES, timeout=options.TIMEOUT_SECONDS) as client:
        response = await client.get(f"{options.REGISTRY_URL}/companies")
    return response.json()
