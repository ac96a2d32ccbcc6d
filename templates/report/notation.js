// Specification text: Z in its boxes, B as it was written, and the paragraphs that a goal is about.

const BOX_KINDS = { "┌": "schema", "╷": "axiomatic", "─": "plain" };

// Draws a paragraph that is in the Unicode markup of ISO Z. Any other text is shown as it is.
function drawText(text, showsTitle = true) {
    const [opening, ...lines] = text.trimEnd().split("\n");
    const kind = BOX_KINDS[opening[0]];
    if (!kind) {
        return el("pre.source", {}, text);
    }
    const body = lines.filter((line) => line !== "└").map((line) => line.replace(/^ {2}/, ""));
    const bar = body.indexOf("|");
    const parts = bar < 0 ? [body] : [body.slice(0, bar), body.slice(bar + 1)];
    const title = opening.replace(/^.═?/, "").trim();
    const isGeneric = kind === "axiomatic" && opening[1] === "═";
    const heading = showsTitle ? title : title.replace(/^[^[]*/, "");
    return el(`div.box.${isGeneric ? "generic" : kind}`, {},
        (heading || isGeneric) && el("div.title", {}, el("span", {}, heading)),
        parts.map((part) => el("div.part", {}, part.map((line) => el("div", {}, line)))));
}

function drawParagraph(paragraph) {
    return el("figure.paragraph", {}, drawText(paragraph.text),
        el("figcaption", {}, placeOf(paragraph)));
}

function paragraphAt(subject, place) {
    let found = null;
    for (const paragraph of subject.paragraphs) {
        if (paragraph.file === place.file && paragraph.line <= place.line) {
            found = paragraph;
        }
    }
    return found;
}

function declarationsOf(subject) {
    if (!subject.declarations) {
        subject.declarations = new Map();
        subject.paragraphs.forEach((paragraph, index) => {
            paragraph.index = index;
            paragraph.names.forEach((name) => subject.declarations.set(name, paragraph));
        });
    }
    return subject.declarations;
}

// The paragraphs that declare a word of `text`, and those that they use in turn, nearest first.
function paragraphsUsed(subject, text) {
    const declarations = declarationsOf(subject);
    const used = new Set();
    const visit = (source) => {
        for (const word of source.match(/[\p{L}\p{N}_]+/gu) || []) {
            used.add(declarations.get(word) || declarations.get(word.replace(/^[ΔΞθ]/, "")));
        }
    };
    visit(text);
    for (const paragraph of used) {
        visit(paragraph ? paragraph.text : "");
    }
    used.delete(undefined);
    return [...used];
}

function specificationBeside(goal) {
    const MAX_SHOWN = 3;
    const subject = DATA.subjects[goal.subject];
    const own = paragraphAt(subject, goal);
    if (!own) {
        return remark("No stored text states this goal.");
    }
    const used = paragraphsUsed(subject, `${own.text} ${goal.statement || ""}`)
        .filter((paragraph) => paragraph !== own);
    const rest = used.slice(MAX_SHOWN).sort((left, right) => left.index - right.index);
    return [
        drawParagraph(own),
        used.slice(0, MAX_SHOWN).map(drawParagraph),
        rest.length > 0 && fold("details", counted(rest.length, "more definition"),
            () => rest.map(drawParagraph)),
    ];
}

function subjectTitle(subject) {
    return [subject.files.join(", "), ...subject.bounds].join(" ");
}

function specificationSection() {
    const AT_ONCE = 500;
    const some = (paragraphs) => [
        paragraphs.slice(0, AT_ONCE).map(drawParagraph),
        paragraphs.length > AT_ONCE && fold("details", `From ${placeOf(paragraphs[AT_ONCE])}`,
            () => some(paragraphs.slice(AT_ONCE))),
    ];
    return DATA.subjects.filter((subject) => subject.paragraphs.length > 0).map((subject) =>
        fold("details.card", [
            el("span.name", {}, subjectTitle(subject)),
            el("span.place", {}, counted(subject.paragraphs.length, "paragraph")),
        ], () => el("div.body", {}, some(subject.paragraphs))));
}
