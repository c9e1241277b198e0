"""Collects the text that the script shows or speaks, and finds what was not translated."""

import re
from itertools import chain

from apps.pages.scripts import messages

# From the moment before the script mounts, so that what the server rendered is left out.
COLLECT = """document.addEventListener("DOMContentLoaded", () => {
    const names = ["aria-label", "aria-valuetext", "title", "alt", "placeholder", "data-note"];
    const seen = new Set(JSON.parse(sessionStorage.seenText ?? "[]"));
    // The server has also rendered what the script copies from a template.
    const copied = new Set(
        [...document.querySelectorAll("template")]
            .flatMap(({ content }) => [...content.querySelectorAll("*")])
            .filter((element) => element.textContent.trim())
            .map((element) => element.outerHTML),
    );
    const addAttributes = (element) => {
        for (const name of names) seen.add(element.getAttribute(name) ?? "");
    };
    const addText = (element, nodes = element.childNodes) => {
        // Names and seeds are not translated, and the server writes the text to share.
        if (element.closest("bdi, code, .share-text") || copied.has(element.outerHTML)) return;
        // This message has a part in bold.
        if (element.matches(".final-score")) return seen.add(element.textContent);
        for (const node of nodes) if (node instanceof Text) seen.add(node.data);
    };
    const addStyles = (element) => {
        // The letter on a card, or on the place for an ace, is part of the deck's picture.
        if (element.matches(".card, .pile.vacant")) return;
        for (const part of ["::before", "::after"]) {
            const { content } = getComputedStyle(element, part);
            for (const [, text] of content.matchAll(/"(.*?)"/g)) seen.add(text);
        }
    };
    new MutationObserver((changes) => {
        for (const { type, target, addedNodes } of changes) {
            if (type === "attributes") addAttributes(target);
            if (type === "characterData") seen.add(target.data);
            if (type === "childList") addText(target, addedNodes);
            for (const node of addedNodes) {
                if (!(node instanceof Element)) continue;
                for (const element of [node, ...node.querySelectorAll("*")]) {
                    for (const add of [addAttributes, addText, addStyles]) add(element);
                }
            }
        }
        sessionStorage.seenText = JSON.stringify([...seen]);
    }).observe(document.body, {
        subtree: true, childList: true, characterData: true, attributeFilter: names,
    });
})"""

# Some languages put their "and" even into a short list.
LIST_WORD = """new Intl.ListFormat(document.documentElement.lang, { style: "narrow" })
    .formatToParts(["1", "2"])[1].value"""

INNERMOST_MESSAGE = re.compile(r"⟦[^⟦⟧]*⟧")
WORD = re.compile(r"[^\W\d_]")
# These placeholders take what `Intl` has written in the page's language.
FORMATTED = "time"
# So do all those of the messages in this context, which would fit any few words.
DATES = "date\x04"


class PageText:
    """Follows one tab, from page to page."""

    def __init__(self, page):
        self.page = page
        page.add_init_script(COLLECT)

    def seen(self):
        return self.page.evaluate("JSON.parse(sessionStorage.seenText)")

    def untranslated(self):
        """Text with a word outside any message, or put into a message's placeholder."""
        catalogue = messages(self.page.evaluate("document.documentElement.lang"))
        found = [each for key, each in catalogue.items() if not key.startswith(DATES)]
        forms = ([each] if isinstance(each, str) else each for each in found)
        patterns = [_pattern(form) for form in chain.from_iterable(forms)]
        list_word = self.page.evaluate(LIST_WORD)
        return [
            text
            for text in self.seen()
            if _has_unmarked_word(text.replace(list_word, ", "), patterns)
        ]


def _pattern(message):
    parts = re.split(r"%\((\w+)\)s", message)
    parts[::2] = map(re.escape, parts[::2])
    parts[1::2] = [".*" if name == FORMATTED else "(.*)" for name in parts[1::2]]
    return re.compile("".join(parts))


def _has_unmarked_word(text, patterns):
    while message := INNERMOST_MESSAGE.search(text):
        readings = [match for pattern in patterns if (match := pattern.fullmatch(message[0]))]
        # With no reading, it is one of the server's messages.
        if readings and all(WORD.search("".join(match.groups())) for match in readings):
            return True
        text = text.replace(message[0], "#")
    return bool(WORD.search(text))
