REGISTRY_URL = "https://registry.example.com"
TIMEOUT_SECONDS = 15
CHECK_CERTIFICATES = True
