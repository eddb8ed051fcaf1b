"""A meal planner that runs in the browser tab, for a person and an AI agent at once."""
