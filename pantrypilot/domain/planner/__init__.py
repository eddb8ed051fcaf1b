"""Chooses a week's meals so that they share packs and use up the pantry (docs/planner.md)."""
