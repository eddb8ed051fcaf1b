"""Hand-over links: what is written in one, and what a device makes of one that it is given."""
