import json
import socket
import tomllib
from concurrent.futures import ProcessPoolExecutor
from http.client import HTTPConnection
from io import BytesIO
from multiprocessing import get_context
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pantrypilot.domain.errors import Refusal
from pantrypilot.site import archives, folder
from pantrypilot.site.assets import Assets
from pantrypilot.site.build import with_service_worker
from pantrypilot.site.cli import main
from pantrypilot.site.pages import symbols
from pantrypilot.site.policy import HEADERS, KEEP_FOR_GOOD
from pantrypilot.site.project import ROOT, read_folder
from pantrypilot.site.server import Server

MODULES = {
    "page.js": b'import "./forms.js";',
    "forms.js": b"import './words.js';",
    "words.js": b"",
    "boot.js": b'const home = "./";',
}
FIRST = {"index.html": b"one", "assets/old.1/a.js": b"a", "assets/b.js": b"b"}
SECOND = {"index.html": b"two", "assets/b.js": b"b"}


def linked(files):
    assets = Assets()
    assets.add_linked(files)
    return assets


def written(out):
    return {name: data for name, data in read_folder(out).items() if name != folder.RECORD}


def get(server, path):
    connection = HTTPConnection("127.0.0.1", server.server_port)
    connection.request("GET", path)
    with connection.getresponse() as response:
        return response.status, dict(response.headers), response.read()


def test_imports_point_at_hashed_names():
    assets = linked(MODULES)
    forms = assets.path("forms.js").removeprefix("assets/")
    assert forms != "forms.js"
    assert assets.files[assets.path("page.js")] == f'import "./{forms}";'.encode()


def test_a_change_renames_the_module_and_its_importers_and_nothing_else():
    before, after = linked(MODULES), linked(MODULES | {"words.js": b"// new"})
    assert [name for name in MODULES if before.path(name) == after.path(name)] == ["boot.js"]


def test_modules_that_import_each_other_are_refused_by_name():
    with pytest.raises(Refusal, match=r"forms\.js and words\.js refer to each other"):
        linked(MODULES | {"words.js": b'import "./forms.js";'})


def test_a_change_to_a_page_alone_is_a_new_release():
    first, second = (
        with_service_worker(b"", {"index.html": page}, linked(MODULES))["sw.js"]
        for page in (b"one", b"two")
    )
    assert first != second


@given(st.dictionaries(st.from_regex(r"[a-zé]{1,8}", fullmatch=True), st.binary()))
def test_archives_hold_every_file_whatever_order_they_come_in(files):
    backwards = dict(reversed(files.items()))
    index, _, rest = archives.bundled(files).partition(b"\n")
    contents = BytesIO(rest)
    assert {name: contents.read(size) for name, size in json.loads(index)} == files
    with ZipFile(BytesIO(archives.zipped(files))) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == files
    assert archives.bundled(backwards) == archives.bundled(files)
    assert archives.zipped(backwards) == archives.zipped(files)


def test_an_icon_leaves_its_colours_to_the_stylesheet(tmp_path):
    (tmp_path / "egg.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" stroke="red"><path d="M1 2"/></svg>'
    )
    expected = '<symbol id="i-egg" viewBox="0 0 24 24"><path d="M1 2" /></symbol>'
    assert symbols(["egg"], tmp_path) == expected


def test_an_unknown_icon_is_named(tmp_path):
    with pytest.raises(Refusal, match="no icon named 'spork'"):
        symbols(["spork"], tmp_path)


def test_a_rebuild_clears_its_own_old_files_and_keeps_anyone_elses(tmp_path):
    folder.write(FIRST, tmp_path)
    (tmp_path / "CNAME").write_text("example.org")
    folder.write(SECOND, tmp_path)
    assert written(tmp_path) == SECOND | {"CNAME": b"example.org"}
    assert not (tmp_path / "assets/old.1").exists()


def test_a_rebuild_does_not_overwrite_someone_elses_file(tmp_path):
    folder.write(FIRST, tmp_path)
    (tmp_path / "llms.txt").write_text("mine")
    with pytest.raises(Refusal, match=r"llms\.txt is not a build's"):
        folder.write(SECOND | {"llms.txt": b"ours"}, tmp_path)
    assert written(tmp_path) == FIRST | {"llms.txt": b"mine"}


def test_builds_at_once_leave_a_whole_site(tmp_path):
    with ProcessPoolExecutor(2, get_context("spawn")) as builds:
        list(builds.map(folder.write, [FIRST] * 40, [tmp_path] * 40))
    assert written(tmp_path) == FIRST


@pytest.mark.parametrize(("out", "cause"), [(".", "not a build's"), ("index.html", "is a file")])
def test_someone_elses_folder_or_file_is_refused_untouched(tmp_path, out, cause):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match=cause):
        main(["build", "--out", str(tmp_path / out)])
    assert read_folder(tmp_path) == {"index.html": b"mine"}


def test_a_missing_npm_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(SystemExit, match=r"needs npm.*install Node\.js"):
        main(["build", "--out", str(tmp_path / "site")])
    assert not any(tmp_path.iterdir())


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SystemExit, match=f"Port {port} is in use"):
            main(["serve", "--port", str(port)])


@pytest.mark.parametrize("port", ["70000", "-1", "http"])
def test_what_is_not_a_port_is_refused(port, capsys):
    with pytest.raises(SystemExit):
        main(["serve", f"--port={port}"])
    assert "is not a port" in capsys.readouterr().err


def test_only_hashed_files_are_kept_for_good():
    with Server(base="/a/").serving(FIRST) as server:
        status, headers, body = get(server, "/a/?from=home")
        assert (status, headers["Cache-Control"], body) == (200, "no-cache", b"one")
        assert HEADERS.items() <= headers.items()
        assert get(server, "/a/assets/b.js")[1]["Cache-Control"] == KEEP_FOR_GOOD
        assert get(server, "/assets/b.js")[0] == 404


def test_netlify_sends_the_headers_that_serve_does():
    rules = tomllib.loads((ROOT / "netlify.toml").read_text("utf-8"))["headers"]
    assert {rule["for"]: rule["values"] for rule in rules} == {
        "/*": HEADERS,
        "/assets/*": {"Cache-Control": KEEP_FOR_GOOD},
    }
