"""Every browser's uploads, kept within a quota of memory."""

import gc
import secrets
import threading
from dataclasses import dataclass
from time import monotonic

import pyarrow as pa

from commensura.clustering.base.errors import InputError
from commensura.clustering.results.source import Attachment, Source
from commensura.server.held_lessons import HeldLesson

Upload = Source | Attachment | HeldLesson

# Of tables, and again of attachments and of lessons.
UPLOADS_A_BROWSER = 4
MOST_UPLOADS = 200
WORTH_COLLECTING = 1_000_000  # bytes
# In a room, an upload that was used this recently is never dropped for someone else's.
IN_USE_SECONDS = 1800
TRIM_EVERY_SECONDS = 0.25


@dataclass(frozen=True)
class Quota:
    """In bytes."""

    files: int
    files_a_browser: int
    caches: int
    is_firm: bool  # a file that does not fit is refused


ALONE = Quota(2_500_000_000, 2_500_000_000, 4_000_000_000, is_firm=False)
IN_A_ROOM = Quota(1_000_000_000, 200_000_000, 500_000_000, is_firm=True)


@dataclass
class _Kept:
    browser: str
    upload: Upload
    used: float


class Uploads:
    def __init__(self, quota: Quota) -> None:
        self.quota = quota
        self._kept: dict[str, _Kept] = {}
        self._trimmed = 0.0
        self._lock = threading.Lock()

    def add(self, browser: str, upload: Upload) -> str:
        key = secrets.token_urlsafe(16)
        with self._lock:
            leaving = self._to_make_space(browser, upload)
            freed = sum(self._kept.pop(each).upload.bytes_held for each in leaving)
            self._kept[key] = _Kept(browser, upload, monotonic())
        _release(freed)
        return key

    def get(self, browser: str, key: str) -> Upload | None:
        kept = self._kept.get(key)
        if not kept or kept.browser != browser:
            return None
        kept.used = monotonic()
        return kept.upload

    def forget(self, browser: str) -> None:
        with self._lock:
            self._kept = {key: each for key, each in self._kept.items() if each.browser != browser}
        _release(WORTH_COLLECTING)

    def trim_caches(self) -> None:
        """The least recently used go first. Nobody loses anything but time."""
        if monotonic() - self._trimmed < TRIM_EVERY_SECONDS:
            return
        with self._lock:
            self._trimmed = monotonic()
            sizes = {key: self._kept[key].upload.bytes_cached for key in self._oldest_first()}
            over, freed = sum(sizes.values()) - self.quota.caches, 0
            for key in list(sizes)[:-1]:
                if freed < over and sizes[key]:
                    self._kept[key].upload.shed()
                    freed += sizes[key]
        _release(freed)

    def _oldest_first(self) -> list[str]:
        return sorted(self._kept, key=lambda key: self._kept[key].used)

    def _to_make_space(self, browser: str, upload: Upload) -> list[str]:
        """The keys to drop. The table on the uploader's screen is spared."""
        keys, quota = self._oldest_first(), self.quota
        own = [key for key in keys if self._kept[key].browser == browser]
        on_screen = [key for key in own if isinstance(self._kept[key].upload, Source)][-1:]
        alike = [key for key in own if type(self._kept[key].upload) is type(upload)]
        leaving = alike[: 1 - UPLOADS_A_BROWSER]

        def fits(among: list[str], most: int) -> bool:
            staying = [self._kept[key].upload for key in among if key not in leaving]
            size = sum(each.bytes_held for each in (upload, *staying))
            return size <= most and len(staying) < MOST_UPLOADS

        def may_go(key: str) -> bool:
            is_idle = monotonic() - self._kept[key].used >= IN_USE_SECONDS
            return key not in (*on_screen, *leaving) and (
                key in own or is_idle or not quota.is_firm
            )

        for among, most, refusal in (
            (own, quota.files_a_browser, "Your share of the room’s memory is too small"),
            (keys, quota.files, "The room has no memory left"),
        ):
            for key in among:
                if may_go(key) and not fits(among, most):
                    leaving.append(key)
            if quota.is_firm and not fits(among, most):
                raise InputError(f"{refusal} for a file this size. Try a smaller one.")
        return leaving


def _release(freed: int) -> None:
    """A dropped table and its jobs refer to each other, so only a collection frees them."""
    if freed >= WORTH_COLLECTING:
        gc.collect()
        pa.default_memory_pool().release_unused()
