"""Requests to the host, sent as one of the extension's own pages sends them."""


def ask_host(page, /, **request):
    outcome = page.evaluate(
        "(call) => chrome.runtime.sendMessage(call)", {"type": "ask-host", "request": request}
    )
    assert "value" in outcome, outcome
    return outcome["value"]


def keep(page, /, text, url="https://canals.example/locks", title="Canals", **more):
    fields = {"lang": "en", "before": "", "after": "", "start": 0, **more}
    return ask_host(page, type="keep", url=url, title=title, text=text, **fields)["passages"][0]
