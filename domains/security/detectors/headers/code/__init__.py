"""The headers that an application sets itself."""
