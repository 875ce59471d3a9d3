"""What stands between an application and the browser: proxies and hosting platforms."""
