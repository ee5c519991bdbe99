"""The comments most worth reading, and a forum thread's best answers."""

import json
import random
from dataclasses import asdict

import numpy as np
from typer.testing import CliRunner

from dwellmark.cli.main import app
from dwellmark.salience.best_answers import best_answers
from dwellmark.salience.substance import judge_substance
from dwellmark.salience.telling import telling_part
from dwellmark.salience.worth import worth_reading
from dwellmark.semantics.remembered import RememberedVectors
from dwellmark.text.document import Comment, make_document
from support.host import Host, page_message

CLAIM = "A dense sourdough loaf always means that the oven was not hot enough."
POST = make_document(CLAIM, lang="en")
STARTER = (
    "The oven is rarely the problem. A weak starter makes too little gas to lift the dough, "
    "so feed it twice a day until it doubles in four hours, and only then bake with it."
)
AGAIN = (
    "The oven is rarely to blame, because a weak starter makes too little gas for the dough. "
    "I feed mine every day until it doubles, and then I bake on the same morning."
)
PROOF = (
    "You should let the shaped bread rise for longer, because a cold kitchen can double the time "
    "that it needs. If a finger's dent springs back at once, it is still too early."
)
REPLY = "Fair enough, I had only tested with a lively culture."
CHATTER = [
    Comment("nice", "Great post, thanks!", "Lou"),
    Comment("same", "Me too.", "Sam"),
    Comment("echo", f"Ash said:\n> {CLAIM}", "Max"),
]
GOOD = [Comment("starter", f"> {CLAIM}\n{STARTER}", "Bea Lund"), Comment("proof", PROOF, "Cal")]


def chosen(comments):
    return {each.reply.comment.id: each for each in worth_reading(POST, comments, None)}


def as_sent(comments):
    return [{name: value for name, value in asdict(each).items() if value} for each in comments]


def test_arguments_are_chosen_and_chatter_never_fills_up():
    assert chosen([*CHATTER, *GOOD]).keys() == {"starter", "proof"}
    assert chosen(CHATTER) == chosen([]) == {}


def test_substance_is_told_in_other_languages_too():
    argument = (
        "Der Ofen ist selten schuld. Ein schwacher Sauerteig bildet zu wenig Gas, um den Teig zu heben. "
    )
    praise, argued = judge_substance(["Toller Beitrag!", argument * 2], "de").substantial
    assert praise < argued


def test_a_point_is_shown_once_and_counts_other_people_only():
    first = Comment("a", STARTER, "Bea")
    for second, others in [
        (Comment("b", AGAIN, "Dee"), 1),
        (Comment("b", STARTER, "Dee"), 0),  # a copy
        (Comment("b", STARTER + " Really.", "Bea"), 0),
    ]:
        assert [each.others for each in chosen([first, second]).values()] == [others]
    assert not any(each.others for each in chosen([first, Comment("b", AGAIN, "Dee", "a")]).values())


def test_the_authors_reply_is_found_by_nesting_or_by_name():
    for reply in (
        Comment("r", REPLY, "Ash", "starter", True),
        Comment("r", f"@Bea {REPLY}", "Ash", None, True),
    ):
        best = chosen([*GOOD, reply])
        assert best["starter"].authors_reply == (reply, REPLY)
        assert best["proof"].authors_reply is None
        assert "r" not in best


def test_the_telling_part_leaves_out_greetings_and_quotations():
    assert telling_part(f"Hi Ash, great post!\n{STARTER}\nCheers, Bea", POST) == f"… {STARTER} …"
    assert telling_part(f'"{CLAIM}"\n{STARTER}', POST) == STARTER
    assert telling_part(f"> {STARTER}", POST) == ""


def test_part_of_a_command_is_not_given_as_the_whole():
    part = telling_part(f"{STARTER}\n{PROOF[:140]}\nrm -r timers \\\n--keep {'today ' * 20}", POST)
    assert "rm -r" not in part or "--keep" in part


def test_any_comments_give_at_most_three_in_their_own_words():
    draw = random.Random(1)
    pieces = [STARTER, PROOF, "\n", "> ", "@a ", "?", ":", " ", "\\", "😀", "面包。", "x" * 700, "\r"]
    for _ in range(40):
        texts = ["".join(draw.choices(pieces, k=draw.randrange(7))) for _ in range(draw.randrange(8))]
        best = chosen([Comment(str(n), text, parent=str(n % 3)) for n, text in enumerate(texts)])
        assert len(best) <= 3
        assert all(each.text.strip("… ") in texts[int(name)] for name, each in best.items())


def test_of_many_comments_few_are_encoded_and_none_twice():
    encoded = []

    class Counting:
        def encode(self, texts):
            encoded.extend(texts)
            return np.random.default_rng(0).normal(0, 0.05, (len(texts), 2, 384))

    comments = [Comment(str(n), f"{PROOF} I tried it {n} times.") for n in range(300)]
    vectors = RememberedVectors(Counting())
    assert worth_reading(POST, comments, vectors)
    assert worth_reading(POST, [*comments, *CHATTER], vectors)
    assert len(set(encoded)) == len(encoded) < 60


def test_a_question_is_no_answer_and_a_person_answers_once():
    asks = Comment("asks", f"{AGAIN[:-1]}, so which flour do you use?", "Kim")
    twice = [Comment("one", STARTER, "Bea"), Comment("two", PROOF, "Bea")]
    assert best_answers(POST, [asks, *CHATTER], None) == []
    assert [answer.author for answer in best_answers(POST, twice, None)] == ["Bea"]


def test_the_host_gives_comments_from_every_source_and_a_threads_answers(tmp_path):
    comments = as_sent([*CHATTER, GOOD[0], Comment("r", REPLY, "Ash", "starter", True)])
    with Host(tmp_path) as host:
        host.send(page_message([CLAIM], comments=comments))
        assert "answers" not in host.summarize()
        host.send({"type": "find_passages", "id": 90, "tab": 1, "method": "default", "feedback": PROOF})
        own, pasted = sorted(host.receive()["worth_reading"], key=lambda each: each["source"])
        assert (own["comment"], own["text"], own["whole"]) == ("starter", STARTER, GOOD[0].text)
        assert own["passage"] == {"start": 0, "end": len(CLAIM), "text": CLAIM}
        assert own["reply"] == {"comment": "r", "author": "Ash", "text": REPLY}
        assert (pasted["source"], pasted["text"]) == (1, PROOF)
        host.send(page_message([CLAIM], comments=as_sent(GOOD[:1]), is_thread=True))
        assert host.summarize()["answers"] == [{"comment": "starter", "author": "Bea Lund", "text": STARTER}]
        host.send({"type": "comments", "tab": 1, "comments": as_sent(GOOD[1:])})
        assert [answer["text"] for answer in host.summarize(same_evidence=True)["answers"]] == [PROOF]
        assert "answers" not in host.summarize(unit="keyword")


def test_the_command_line_prints_them(tmp_path):
    path = tmp_path / "thread.jsonl"
    path.write_text(json.dumps({"text": CLAIM, "comments": as_sent([*CHATTER, GOOD[1]]), "is_thread": True}))

    def run(command, *more):
        return CliRunner().invoke(app, [command, str(path), *more]).stdout

    assert json.loads(run("salience", "--json"))["worth_reading"] == ["proof"]
    assert f"Worth reading\n\nCal: {PROOF}\n" in run("salience")
    assert run("summarize").splitlines() == [CLAIM, f"Cal answers: {PROOF}"]
    assert [answer["comment"] for answer in json.loads(run("summarize", "--json"))["answers"]] == ["proof"]
