"""Memory for agent frameworks. Each module needs the extra of its name, such as `scrubjay[pydantic-ai]`."""
