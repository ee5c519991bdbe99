"""Answers the extension's request for the passages that commenters reacted to."""

from dwellmark.host.tabs import Tab
from dwellmark.salience.methods import find_salience
from dwellmark.wire.salience import FindPassages, Passage, Passages


def find_passages(request: FindPassages, tab: Tab) -> Passages:
    passages = []
    if tab.comments:
        salience = find_salience(tab.document, tab.comments, request.method)
        for index in salience.selected:
            start, end = map(tab.offsets.to_units, tab.document.sentences[index])
            text = tab.document.sentence_text(index)
            passages.append(Passage(start=start, end=end, text=text, score=salience.scores[index]))
    return Passages(id=request.id, revision=tab.revision, passages=passages)
