"""The platforms that are registered. Each row is one client id at one issuer."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select, update

from app.accounts.fields import quote
from app.errors import ConflictError, RefusedError
from app.lti.urls import origin_of, origins_of, require_url
from app.storage.tables import lti_platforms

LONGEST_ID = 255
MOST_ORIGINS = 20


@dataclass(frozen=True)
class Registration:
    issuer: str
    client_id: str
    auth_url: str
    token_url: str
    token_audience: str
    """The `aud` of a request for an access token. Brightspace's is not its token URL."""
    jwks_url: str
    deployment_ids: list[str]
    """Empty until the first launch, where Dynamic Registration named none."""
    origins: list[str]
    """Other origins at which the platform shows its pages, such as a school's own host for a hosted Canvas."""


@dataclass(frozen=True)
class Platform(Registration):
    id: int
    realm: str
    """The scope in which ids of people and courses are unique: the issuer, and the host that first served its keys.

    The issuer alone will not do, since a self-hosted Canvas gives the same one as the hosted sites unless told not to.
    Nor will the client id, of which Open edX makes one for each link.
    """

    @property
    def framers(self) -> list[str]:
        """The origins that may show our pages in a frame."""
        return origins_of([self.issuer, self.auth_url, *self.origins])


def register(connection: Connection, new: Registration) -> Platform:
    """Registering again replaces the URLs, and adds to the deployments and the origins."""
    _validate(new)
    key = {"issuer": new.issuer, "client_id": new.client_id}
    had = next(iter(where(connection, **key)), None)
    values = vars(new) | {
        "deployment_ids": list(dict.fromkeys([*(had.deployment_ids if had else []), *new.deployment_ids])),
        "origins": origins_of([*(had.origins if had else []), *new.origins]),
    }
    if had:
        connection.execute(update(lti_platforms).filter_by(id=had.id).values(values))
    else:
        connection.execute(insert(lti_platforms).values(realm=f"{new.issuer} {origin_of(new.jwks_url)}", **values))
    return where(connection, **key)[0]


def register_new(connection: Connection, new: Registration) -> Platform:
    """For Dynamic Registration. Whoever holds an invitation must not be able to replace a known platform's keys."""
    if where(connection, issuer=new.issuer, client_id=new.client_id):
        raise ConflictError(f"The client id {quote(new.client_id)} of this issuer is registered already.")
    return register(connection, new)


def where(connection: Connection, /, **values: str | int) -> list[Platform]:
    query = select(lti_platforms).filter_by(**values).order_by(lti_platforms.c.id)
    return [Platform(**row._asdict()) for row in connection.execute(query)]


def get(connection: Connection, platform_id: int) -> Platform:
    for platform in where(connection, id=platform_id):
        return platform
    raise RefusedError("This platform is no longer registered with this site.")


def remove(connection: Connection, platform: Platform) -> None:
    """Its classes and accounts stay, and are found again if it is registered anew."""
    connection.execute(delete(lti_platforms).filter_by(id=platform.id))


def admit(connection: Connection, platform_id: int, deployment_id: str, named: list[str]) -> Platform:
    """For a launch that the platform has signed. Checks its deployment, and notes the hosts that it names."""
    platform = get(connection, platform_id)
    deployment_ids = platform.deployment_ids or [deployment_id]
    if deployment_id not in deployment_ids:
        raise RefusedError(
            f"The launch comes from the deployment {deployment_id!r}, which is not registered for the client id "
            f"{platform.client_id!r}. The site's operator can add it with `paperkata lti add`."
        )
    origins = origins_of([*platform.origins, *named])[: max(MOST_ORIGINS, len(platform.origins))]
    if (deployment_ids, origins) == (platform.deployment_ids, platform.origins):
        return platform
    learned = {"deployment_ids": deployment_ids, "origins": origins}
    connection.execute(update(lti_platforms).filter_by(id=platform.id).values(learned))
    return get(connection, platform_id)


def _validate(new: Registration) -> None:
    ids = [("issuer", new.issuer), ("client id", new.client_id), ("token audience", new.token_audience)]
    urls = [("authorization URL", new.auth_url), ("token URL", new.token_url), ("key set URL", new.jwks_url)]
    for what, url in urls + [("frame origin", each) for each in new.origins]:
        require_url(url, f"The {what}")
    for what, text in ids + [("deployment id", each) for each in new.deployment_ids]:
        if not (0 < len(text) <= LONGEST_ID and text.isprintable() and text == text.strip()):
            raise RefusedError(
                f"The {what}, {quote(text)}, must be 1 to {LONGEST_ID} printable characters, with no space at an end."
            )
