"""Where in the page a person is. It lives in the URL's fragment, so Back and reload work."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlencode


class Route(NamedTuple):
    """#/recipe/dal?servings=6 is the screen "recipe", the subject "dal", and one query field."""

    screen: str = ""
    subject: str = ""
    query: Mapping[str, str] = {}

    @classmethod
    def of(cls, fragment: str) -> "Route":
        path, _, query = fragment.lstrip("#/").partition("?")
        screen, _, subject = path.partition("/")
        fields: dict[str, str] = {}
        for name, value in parse_qsl(query):
            fields[name] = f"{fields[name]},{value}" if name in fields else value
        return cls(screen, unquote(subject), fields)

    def picked(self, *names: str) -> dict[str, str]:
        return {name: self.query[name] for name in names if name in self.query}

    def link(self, **changes: object) -> str:
        """This route with some query fields changed. None drops one."""
        return link(self.screen, self.subject, **{**self.query, **changes})


@lru_cache(maxsize=2_048, typed=True)
def link(screen: str, subject: object = "", /, **query: object) -> str:
    fields = {name: value for name, value in query.items() if value not in (None, "")}
    path = f"#/{screen}/{quote(str(subject))}" if subject else f"#/{screen}"
    return f"{path}?{urlencode(fields)}" if fields else path
