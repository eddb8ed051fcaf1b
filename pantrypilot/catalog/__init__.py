"""The built-in foods, recipes and gifts, as files a cook can edit, and their loader."""
