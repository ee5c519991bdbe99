"""Answers the extension's requests for summaries."""

from msgspec import UNSET

from dwellmark.host.recorder import Recorder
from dwellmark.host.tabs import Tab
from dwellmark.profile.store import Profile
from dwellmark.summary.session import Summarizer
from dwellmark.wire import summary as wire


class Summaries:
    def __init__(self, profile: Profile, recorder: Recorder) -> None:
        self._recorder = recorder
        self._summarizer = Summarizer(profile)

    def summarize(self, request: wire.Summarize, tab: Tab) -> wire.Summary:
        self._recorder.flush()
        analysis = self._summarizer.analyse_with(tab.document, self._recorder.unsaved_readings(tab))
        kappa = None if request.kappa is UNSET else request.kappa
        summary = analysis.summarize(request.ratio, kappa, request.unit, request.method)
        return wire.Summary(
            id=request.id,
            revision=tab.revision,
            picks=[
                wire.Pick(tab.offsets.to_units(pick.start), tab.offsets.to_units(pick.end), pick.text)
                for pick in summary.picks
            ],
            sentences=len(tab.document.sentences),
            kappa=summary.kappa,
            pages_read=self._summarizer.pages_read,
            warning=self._summarizer.warning or self._recorder.fault or UNSET,
        )
