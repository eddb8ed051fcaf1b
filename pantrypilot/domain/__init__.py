"""The rules, in a household's words. No I/O, no clock, no HTML."""
