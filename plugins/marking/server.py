"""The review page's server. Only this machine can reach it, and only with the printed address."""

import logging
import secrets
from contextvars import copy_context
from getpass import getuser
from pathlib import Path
from wsgiref.types import WSGIApplication

import msgspec
from flask import Flask, Response, request
from waitress.server import create_server

from grader import InputError
from grader.provisional.classroom import GradedClass, say, speak_for_class
from grader.provisional.support import as_typed, describe_os_error, listing
from grader.translation import tr

from ..reports.pages import templates_beside
from .attachments import attachment_response
from .changes import Change
from .desk import Desk
from .state import table_name
from .views import LOST, page_view, script_words

LOOPBACK = "127.0.0.1"
MOST_BYTES = 200_000  # Of a request.
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'unsafe-inline'; "
        "img-src 'self' data:; frame-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def serve(
    folder: Path, marker: str | None, hide_names: bool, port: int, language: str | None
) -> None:
    """Serve until interrupted."""
    speak_for_class(folder, language)
    graded = GradedClass(folder)
    table = _table_of(graded, marker or getuser())
    desk = Desk(folder, table)
    if hide_names:
        with desk.turn():
            desk.preferences(hide_names=True)
    token = secrets.token_urlsafe(24)
    app = _in_this_language(_app(desk, token))
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A short wait is no news.
    try:
        server = create_server(app, host=LOOPBACK, port=port, max_request_body_size=MOST_BYTES)
    except OSError as error:
        raise InputError(
            tr("port {port} cannot be used ({why}); choose another", port=port, why=error.strerror)
        ) from None
    address = f"http://{LOOPBACK}:{getattr(server, 'effective_port', port)}/{token}/"
    say(tr("Open {address}", address=address))
    if graded.markers and not desk.state.share:
        say(
            tr(
                "Nothing is dealt to {marker}, so the page goes through the whole class. "
                "To mark a share, give --marker with one of: {markers}",
                marker=table.stem,
                markers=listing({name for names in graded.markers.values() for name in names}),
            )
        )
    say(tr("Each change is saved in {table}. Press Ctrl-C to stop.", table=table))
    say(
        tr(
            "Then run `grader report {folder}` to put the marks in the grades and reports.",
            folder=as_typed(folder),
        )
    )
    server.run()


def _in_this_language(app: Flask) -> WSGIApplication:
    """Requests are served by other threads, which would start in English."""
    context = copy_context()
    return lambda environ, start: context.copy().run(app, environ, start)


def _table_of(graded: GradedClass, marker: str) -> Path:
    """Spell it as the disk does, since some disks take `Kim` and `kim` for one name."""
    table = graded.marks_folder / table_name(marker)
    existing = table.parent.iterdir() if table.exists() else ()
    return next((path for path in existing if path.samefile(table)), table)


def _app(desk: Desk, token: str) -> Flask:
    app = Flask(__name__, static_url_path=f"/{token}/static")
    # A PDF can learn its own address, so that must not be one that reads or changes marks.
    for_files = secrets.token_urlsafe(24)
    app.before_request(lambda: _refusal(for_files if request.endpoint == "attachment" else token))
    app.after_request(_guarded)
    app.register_error_handler(InputError, lambda error: _json({"error": str(error)}, 409))
    app.register_error_handler(OSError, lambda e: _json({"error": describe_os_error(e)}, 500))

    def view(student: str = "") -> Response:
        key = student or request.args.get("student", "")
        seen, shown = request.args.get("seen", ""), request.args.get("shown", "")
        return _json(page_view(desk.state, desk.preferences(), key, seen, shown))

    @app.get(f"/{token}/")
    def page() -> str:
        template = templates_beside(__name__).get_template("review.html")
        return template.render(words=script_words(), attachments=f"/{for_files}/")

    @app.get(f"/{for_files}/<digest>")
    def attachment(digest: str) -> Response:
        if file := desk.state.graded_class.attachment(digest):
            return attachment_response(file)
        return _json({"error": tr(LOST)}, 404)

    @app.get(f"/{token}/marks")
    def get_marks() -> Response:
        with desk.turn():
            return view()

    @app.post(f"/{token}/marks")
    def change_marks() -> Response:
        try:
            change = msgspec.json.Decoder(Change).decode(request.get_data())
        except (msgspec.DecodeError, UnicodeError) as error:
            return _json({"error": tr("The change cannot be read: {error}.", error=error)}, 400)
        with desk.turn():
            desk.save(change)
            return view(change.student)

    @app.post(f"/{token}/names/<any(hide, show):choice>")
    def choose_names(choice: str) -> Response:
        with desk.turn():
            desk.preferences(hide_names=choice == "hide")
            return view()

    return app


def _refusal(token: str) -> Response | None:
    """Another site can send requests here, or point its own name at this machine."""
    host = request.headers.get("Host", "")
    if host.partition(":")[0] not in (LOOPBACK, "localhost"):  # A tunnel may have another port.
        return _json({"error": tr("This server answers only to 127.0.0.1 and localhost.")}, 403)
    if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        return _json({"error": tr("Requests from other sites are refused.")}, 403)
    if not secrets.compare_digest(request.path.split("/")[1].encode(), token.encode()):
        return _json({"error": tr("Open the whole address that `grader review` printed.")}, 403)
    return None


def _guarded(response: Response) -> Response:
    policy = response.headers.get("Content-Security-Policy")  # An attachment has its own.
    response.headers.update(_HEADERS | ({"Content-Security-Policy": policy} if policy else {}))
    return response


def _json(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, mimetype="application/json")
