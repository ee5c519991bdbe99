"""File locks by which the user's browsers share the camera. The system frees a dead process's locks."""

import tempfile
from pathlib import Path

from filelock import FileLock, Timeout

from dwellmark import paths
from dwellmark.gaze.source import forced_camera


class CameraLock:
    def __init__(self) -> None:
        forced = forced_camera()
        if forced and isinstance(forced.source, Path):  # a video file is a camera of its own
            stem = Path(tempfile.gettempdir(), f"dwellmark-video-{forced.key.rpartition('|')[2]}")
        else:
            stem = paths.cache_dir() / "camera"
        self._camera = FileLock(stem.with_suffix(".lock"), blocking=False)
        self._queue = FileLock(stem.with_suffix(".queue"), blocking=False)

    def acquire(self) -> bool:
        """Tries to take the camera. On failure, holds a second lock until `stop_waiting`, to signal the
        owner.
        """
        is_ours = _try(self._camera)
        if is_ours:
            self.stop_waiting()
        else:
            _try(self._queue)
        return is_ours

    def release(self) -> None:
        self._camera.release()

    def stop_waiting(self) -> None:
        self._queue.release()

    def is_awaited(self) -> bool:
        is_free = _try(self._queue)
        self._queue.release()
        return not is_free


def _try(lock: FileLock) -> bool:
    try:
        if not lock.is_locked:
            lock.acquire()
    except Timeout:
        return False
    except OSError:
        pass  # a read-only folder must not cost the user their camera
    return True
