"""Questions to the real host: the first of the day, and those on an article, a paper and a book."""

import time

import numpy as np

from bench.speed.figures import ms_of, report, resident_mb
from bench.speed.limits import pdf_of
from bench.speed.material import paragraphs
from bench.speed.pdfs import BOOK, BOOK_CHARS, BOOK_ROWS, PAPER, PAPER_CHARS, read
from support.host import Host, page_message, page_of_pdf

ARTICLE = 3  # a tab
ASKED_PAGES = 12
QUESTIONS = [
    "How much money did the company make last year?",
    "Why do people leave the city?",
    "When does the school open?",
    "Who won the first game?",
    "What is the best way to find work?",
]


def answer_ms(host, tab, question):
    def ask():
        reply = host.ask("ask", tab=tab, text=question)
        assert reply.get("candidates") and "warning" not in reply, reply

    return ms_of(ask)


def open_article(host, seed):
    host.send(page_message(paragraphs(2000, seed), ARTICLE, revision=str(seed)))


def measure_articles(host):
    """Each is new to the host: nothing of it has been parsed or encoded."""
    times = []
    for seed, question in enumerate(QUESTIONS, 1):
        open_article(host, seed)
        times.append(answer_ms(host, ARTICLE, question))
    report("A first question on 2,000 words, median", np.median(times), "ms", 500)
    later = [answer_ms(host, ARTICLE, question) for question in QUESTIONS[:-1]]
    report("  Another on the same page, median", np.median(later), "ms", 500)


def measure_pdf(host, data, tab, most_s):
    text = read(host, data, tab)
    host.send(page_of_pdf(text, tab))
    first, second = (answer_ms(host, tab, question) / 1000 for question in QUESTIONS[:2])
    report(f"A first question on {len(text['words'])} pages, once the text is read", first, "s", most_s)
    report("  Another", second, "s", most_s)


def measure_memory(home):
    """Against a host with no history that has summarised: it holds the encoder."""
    with Host(home) as host:
        pid = host.process.pid
        open_article(host, 0)
        assert host.press(ARTICLE)["picks"]
        resident = resident_mb(pid)
        assert host.ask("ask", tab=ARTICLE, text="school fees")["type"] == "topic"
        report("Memory added by a topic", resident_mb(pid) - resident, "MB", 1)
        for number in range(1, ASKED_PAGES + 1):
            open_article(host, number)
            answer_ms(host, ARTICLE, QUESTIONS[number % len(QUESTIONS)])
            if number in (1, ASKED_PAGES):
                report(
                    f"Memory added by question {number}, each on a new page",
                    resident_mb(pid) - resident,
                    "MB",
                    80,
                )


def measure(scratch):
    measure_memory(scratch)
    with Host(scratch) as host:
        open_article(host, 0)
        report(
            "The first question of a new host, at once", answer_ms(host, ARTICLE, QUESTIONS[0]) / 1000, "s", 2
        )
    with Host(scratch) as host:
        open_article(host, 0)
        time.sleep(3)  # stands for the typing
        report("  3 s after its page opens", answer_ms(host, ARTICLE, QUESTIONS[0]) / 1000, "s", 2)
        measure_articles(host)
        measure_pdf(host, pdf_of(PAPER_CHARS), PAPER, 1.5)
        measure_pdf(host, pdf_of(BOOK_CHARS, rows=BOOK_ROWS), BOOK, 5)
