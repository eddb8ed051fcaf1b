"""The site's HTML pages, all written from index.html."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from pantrypilot.domain.errors import Refusal
from pantrypilot.site.partner import Partner
from pantrypilot.site.policy import CONTENT_POLICY, with_partner
from pantrypilot.site.project import ROOT, Files

PAGES = {"index.html": "main", "gifts.html": "gifts"}


@dataclass(frozen=True)
class Options:
    """What a deployer may choose."""

    origin_trial: str | None = None
    #: A gift catalogue in place of ours.
    gifts: Path | None = None
    partner: Partner | None = None


def write_pages(options: Options, **context: object) -> Files:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    # Agents read a tool's arguments in the order they were written.
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    template = environment.from_string((ROOT / "index.html").read_text("utf-8"))

    def write(page: str) -> bytes:
        partner = options.partner if page == "main" else None
        policy = with_partner(CONTENT_POLICY, partner)
        return template.render(
            context, page=page, options=options, partner=partner, policy=policy
        ).encode()

    return {name: write(page) for name, page in PAGES.items()}


def symbols(icons: Iterable[str], folder: Path) -> Markup:
    """Lucide's drawings as the symbols of a sprite, with stroke and fill left to the CSS."""
    return Markup().join(_symbol(name, folder / f"{name}.svg") for name in icons)


def _symbol(name: str, drawing: Path) -> Markup:
    if not drawing.is_file():
        raise Refusal(f"Lucide has no icon named {name!r}: choose another in views/icons.py.")
    symbol = ElementTree.Element("symbol", id=f"i-{name}", viewBox="0 0 24 24")
    for shape in ElementTree.parse(drawing).getroot():
        ElementTree.SubElement(symbol, shape.tag.rpartition("}")[2], shape.attrib)
    return Markup(ElementTree.tostring(symbol, encoding="unicode"))
