"""Answers the requests that show and change the profile."""

import msgspec

from dwellmark.host.recorder import Recorder
from dwellmark.profile.explorer import Explorer
from dwellmark.profile.forgetting import forget
from dwellmark.profile.retention import expire
from dwellmark.profile.store import Profile
from dwellmark.profile.vocabulary import mute
from dwellmark.settings import change_settings, load_settings
from dwellmark.wire import profile as wire
from dwellmark.wire.session import Done


class ProfilePage:
    def __init__(self, profile: Profile, recorder: Recorder) -> None:
        self._profile = profile
        self._recorder = recorder
        self._explorer = Explorer(profile)

    def answer(self, request: wire.Request) -> msgspec.Struct:
        self._recorder.flush()  # what was read a moment ago is shown, or forgotten, with the rest
        match request:
            case wire.GetProfile():
                return wire.ProfileShown(request.id, self._explorer.overview(request.lang or None))
            case wire.FindWord():
                return wire.WordFound(request.id, self._explorer.find(request.word, request.lang or None))
            case wire.Forget():
                self._explorer = Explorer(self._profile)
                return wire.Forgotten(request.id, *forget(self._profile, request.target))
            case wire.Mute():
                mute(self._profile, request.word, request.lang, muted=request.muted)
            case wire.SetFading():
                change_settings(half_life_days=request.half_life_days)
            case wire.GetRetention():
                return wire.Retention(request.id, load_settings().keep_days)
            case wire.SetRetention():
                change_settings(keep_days=request.keep_days)
                self.expire_history()
        return Done(request.id)

    def expire_history(self) -> None:
        if expire(self._profile, load_settings().keep_days):
            self._explorer = Explorer(self._profile)
