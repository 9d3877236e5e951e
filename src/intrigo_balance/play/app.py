"""The server's routes: the page's own files, and the requests that the page makes."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import resources
from pathlib import PurePath
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from intrigo_balance.errors import InputError, IntrigoError
from intrigo_balance.play.addresses import Link
from intrigo_balance.play.coach import Coach
from intrigo_balance.play.guard import Guard
from intrigo_balance.play.session import Session, Stale
from intrigo_balance.play.table_view import Json

# Python's own table follows the Windows registry, where .js may be text/plain.
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
Body = TypeVar("Body", bound=BaseModel)


class Nothing(BaseModel):
    pass


class AtPosition(BaseModel):
    revision: str


class Move(AtPosition):
    move: str
    tutor: bool = False
    listens: bool = False  # to offers
    haggles: bool = False


class AgainstBots(BaseModel):
    seat: int
    bots: str


class OwnTable(BaseModel):
    names: list[str]
    colours: list[str]
    position: dict[str, Any] | None = None


class Correction(OwnTable, AtPosition):
    pass


class Hands(AtPosition):
    hands: list[list[str]]
    givers: list[int | None] | None = None


class Resume(BaseModel):
    name: str


def make_app(session: Session, coach: Coach, shared: Link | None = None) -> ASGIApp:
    one_at_a_time = ThreadPoolExecutor(1)  # Starlette's own threads would be waited for when the server stops

    def route(path: str, kind: type[Body], answer: Callable[[Body], Json | Response | None]) -> Route:
        """An `answer` of None stands for the game as it now is."""

        def respond(content: bytes) -> Response:
            try:
                body = kind.model_validate_json(content or b"{}")
                if isinstance(body, AtPosition):
                    session.check(body.revision)
                given = answer(body) or session.view()
            except ValidationError as error:
                fault = error.errors()[0]
                where = " ".join(str(key) for key in fault["loc"]) or "request"
                return JSONResponse({"error": f"The {where} is wrong: {fault['msg']}."}, 400)
            except IntrigoError as error:
                status = 409 if isinstance(error, Stale) else 400 if isinstance(error, InputError) else 500
                return JSONResponse({"error": str(error)}, status)
            return given if isinstance(given, Response) else JSONResponse(given)

        async def endpoint(request: Request) -> Response:
            work = asyncio.wrap_future(one_at_a_time.submit(respond, await request.body()))
            while not (await asyncio.wait([work], timeout=0.1))[0]:
                if session.is_stopping:  # compiling cannot be broken off, and Ctrl-C must not wait for it
                    return JSONResponse({"error": "The server has been stopped."}, 503)
            return work.result()

        return Route(f"/api/{path}", endpoint, methods=["GET" if kind is Nothing else "POST"])

    def move(body: Move) -> Json:
        if body.tutor and (doubt := coach.warning(session.game, body.move)):
            return {"warning": doubt}
        if body.listens and (offer := session.game.offer_against(body.move)):
            return {"offer": offer}
        session.game.haggles = body.haggles
        return session.view(session.move(body.move))

    def download(_: Nothing) -> Response:
        text = json.dumps(session.game.public_record(), ensure_ascii=False) + "\n"
        return Response(text, headers={"Content-Disposition": "attachment"}, media_type="application/jsonl")

    async def revision(_: Request) -> Response:
        """Asked every second, so it does not wait for bots that are being prepared."""
        return JSONResponse({"revision": session.revision})

    routes = [
        Route("/api/revision", revision),
        route("game", Nothing, lambda _: None),
        route("menu", Nothing, lambda _: {**session.menu(), "link": shared and str(shared)}),
        route("record", Nothing, download),
        route("review", Nothing, lambda _: coach.review(session.game)),
        route("move", Move, move),
        route("hint", AtPosition, lambda _: {"hints": coach.hints(session.game)}),
        route("undo", AtPosition, lambda _: session.undo()),
        route("new", AgainstBots, lambda body: session.start_against(body.bots, body.seat)),
        route("table", OwnTable, lambda body: session.start_real(body.names, body.colours, body.position)),
        route("correct", Correction, lambda body: session.correct(body.names, body.colours, body.position)),
        route("hands", Hands, lambda body: session.remember(body.hands, body.givers)),
        route("resume", Resume, lambda body: session.resume(body.name)),
    ]
    page = (resources.files(__package__) / "page").iterdir()
    files = {file.name: file.read_bytes() for file in page if PurePath(file.name).suffix in _MEDIA_TYPES}
    files |= {"link.svg": shared.as_svg()} if shared else {}
    routes += map(_file_route, files, files.values())
    return Guard(Starlette(routes=routes), shared.secret if shared else None)


def _file_route(name: str, content: bytes) -> Route:
    """Each file has its own, so that no path from a request ever reaches the disk."""

    async def endpoint(_: Request) -> Response:
        return Response(content, media_type=_MEDIA_TYPES[PurePath(name).suffix])

    return Route("/" + name.removesuffix("index.html"), endpoint)
