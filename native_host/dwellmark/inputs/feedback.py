"""Running text, such as a review or a talk page, as comments."""

from dwellmark.text.document import Comment, Document


def paragraph_comments(document: Document) -> list[Comment]:
    """One for each paragraph. A quotation goes with the answer below it."""
    texts: list[str] = []
    is_answered = True
    for start, end, kind, _ in document.blocks:
        text = f"{'> ' * (kind == 'quote')}{document.text[start:end]}"
        if not is_answered:
            texts[-1] += f"\n\n{text}"
        elif text.strip():
            texts.append(text)
        is_answered = not text.rpartition("\n")[2].startswith(">")
    return [Comment(f"feedback-{number}", text) for number, text in enumerate(texts, 1)]
