"""The page's own controls for files, as a person works them."""

from pantrypilot.views.page import Page, Surroundings, Upload
from pantrypilot.views.templates import environment

TEMPLATES = environment()


def page_of(home, fragment="#/data"):
    page = Page(home.session, TEMPLATES, "main", Surroundings())
    page.visit(fragment)
    return page


def shown(home, fragment="#/plan"):
    return page_of(home, fragment).render()


def downloaded(home, control, **arguments):
    return page_of(home).act(control, arguments)["download"]["text"]


def backup_of(home):
    return downloaded(home, "download-backup").encode()


def previewing(home, data):
    """The page once a file has been chosen."""
    page = page_of(home)
    page.act("open-backup", {"files": [Upload("backup.json", len(data), data)]})
    return page


def restore(home, data):
    page = previewing(home, data)
    assert page.toast is None, page.toast.text
    assert page.act("keep-backup", {}) == {}, page.toast.text
    return page
