"""Handing a week to another device, and taking one in. docs/hand-over.md gives the rules."""
