"""The actions, and the one path by which they are run, saved, logged and undone."""
