"""Hashes and checks passwords with Argon2, off the event loop and within the limits on guessing."""

import asyncio
import unicodedata

from pwdlib import PasswordHash

from app.accounts import accounts, login_throttle
from app.accounts.accounts import Credential
from app.errors import RefusedError, ThrottledError
from app.storage.database import Database

SHORTEST = 8
LONGEST = 256
# Each hash takes 64 MiB, so a flood of requests must wait its turn.
AT_ONCE = 2

_ARGON2 = PasswordHash.recommended()


class Passwords:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._turns = asyncio.Semaphore(AT_ONCE)

    async def hash(self, password: str, ip_address: str) -> str:
        """For a password that is being chosen. Raises ThrottledError."""
        if not SHORTEST <= len(password) <= LONGEST:
            raise RefusedError(f"A password needs {SHORTEST} to {LONGEST} characters.")
        async with self._turns:
            await self._database.write(login_throttle.note, None, ip_address)
            return await asyncio.to_thread(_ARGON2.hash, _spelling(password))

    async def check(self, email: str, password: str, ip_address: str) -> Credential | None:
        """The account that this password opens. Raises ThrottledError."""
        return await self._try(await self._database.read(accounts.credentials, email), email, password, ip_address)

    async def namesake(
        self, email: str, password: str, ip_address: str, besides: int | None = None
    ) -> Credential | None:
        """For a password that is being chosen: another account with this email that it already opens."""
        others = [each for each in await self._database.read(accounts.credentials, email) if each.learner_id != besides]
        return await self._try(others, email, password, ip_address) if others else None

    async def _try(self, candidates: list[Credential], email: str, password: str, ip_address: str) -> Credential | None:
        # A try is counted before it is checked, or many at once would all pass the limit. It is not counted while it
        # waits for its turn, or a class that signs in together would reach the limit with right passwords.
        async with self._turns:
            if not candidates:
                # The limits must not give away which emails have an account.
                await self._database.write(login_throttle.note, email, ip_address)
            noted, throttled = [], None
            for candidate in candidates:
                try:
                    noted.append(await self._database.write(login_throttle.note, candidate.password_hash, ip_address))
                except ThrottledError as error:
                    # The password may still be that of a namesake, who has had fewer guesses.
                    throttled = error
                    continue
                if await asyncio.to_thread(_ARGON2.verify, _spelling(password), candidate.password_hash):
                    await self._database.write(login_throttle.withdraw, noted)
                    return candidate
        if throttled:
            raise throttled
        return None


def _spelling(password: str) -> str:
    """Keyboards differ in whether é is one character or two."""
    return unicodedata.normalize("NFKC", password[: LONGEST + 1])
