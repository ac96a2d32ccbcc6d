// The summary, and the page as a whole.

const OUTCOMES = {
    0: ["good", DATA.goals.some((goal) => isExpected(goal) && goal.verdict !== "proved")
        ? "Every goal holds, or is as its script expects" : "Everything that was asked for holds"],
    1: ["bad", "Something does not hold"],
    3: ["open", "Nothing was found wrong, but something is undecided or missing"],
};

function shardNotice({ files, count, missing }) {
    return missing.length > 0 && el("p.notice", {},
        `Missing shard${missing.length > 1 ? "s" : ""} ${missing.join(", ")} of ${count}, `,
        `for ${files.join(", ")}.`);
}

function commandsFold() {
    const quoted = (word) => (/^[\w./,=-]+$/.test(word) ? word : `'${word.replace(/'/g, "'\\''")}'`);
    const commands = fold("details.printed", "What was asked", () =>
        el("ul.commands", {}, DATA.commands.map((words) =>
            el("li", {}, el("code", {}, `zetac ${words.map(quoted).join(" ")}`)))));
    return DATA.commands.length > 0 && (DATA.commands.length <= FEW ? commands.unfold() : commands);
}

function drawSummary() {
    const summary = DATA.summary;
    const [tone, words] = OUTCOMES[summary.status];
    const present = [...VERDICTS].reverse().filter((verdict) => summary[verdict] > 0);
    const counts = present.map((verdict) => `${numeral(summary[verdict])} ${verdict}`).join(", ");
    const shards = DATA.batches.filter((batch) => batch.missing.length === 0)
        .map((batch) => ` All ${counted(batch.count, "shard")} of ${batch.files.join(", ")} are here.`);
    return [
        el(`p.outcome.${tone}`, {}, el("span", { "aria-hidden": "true" }, SIGNS[tone]), words,
            tone === "good" && DATA.goals.some(isTrusted) && ", if a solver's word is taken"),
        summary.goals > 0 && el("div.bar", { "aria-hidden": "true" }, present.map((verdict) =>
            el(`span.${toneOf(verdict)}`, { style: `flex-grow: ${Number(summary[verdict])}` }))),
        el("p", {},
            summary.goals > 0 && el("b", {}, `${counted(summary.goals, "goal")}: ${counts}. `),
            summary.trusted > 0 && `Of the proofs, ${numeral(summary.trusted)} took a solver's word. `,
            summary.transcripts > 0 && `The kernel replayed ${counted(summary.transcripts, "transcript")} ` +
                "for this page, and no stored verdict was believed.",
            shards),
        commandsFold(),
        DATA.batches.map(shardNotice),
        DATA.notices.map((text) => el("p.notice", {}, sentence(text))),
    ];
}

// Transcripts such as those of judged runs, which are no goals and which no other section shows.
function otherEvidenceSection() {
    const owners = [...DATA.partitions, ...DATA.suites]
        .flatMap((part) => [part, ...list(part.classes), ...list(part.targets)]);
    const shown = new Set(owners.flatMap((owner) => list(owner && owner.evidence)));
    const rest = DATA.goals.filter((goal) => goal.support && !shown.has(goal.id));
    return rest.length > 0
        ? [fold("details", counted(rest.length, "transcript"), () => rest.map(goalRow))] : [];
}

function drawPage(goals) {
    const sections = [
        ["goals", "Goals", ASKED.length > 0 ? goals.draw() : []],
        ["requirements", "Requirements", requirementsSection()],
        ["partitions", "Partitions", partitionsSection()],
        ["tests", "Tests", suitesSection()],
        ["explorations", "Explorations", explorationsSection()],
        ["evidence", "Other transcripts", otherEvidenceSection()],
        ["specification", "Specification", specificationSection()],
    ].filter(([, , content]) => content.length > 0);
    const texts = DATA.subjects.filter((subject) => subject.paragraphs.length > 0);
    const files = [...new Set(texts.flatMap((subject) => subject.files))].join(", ");
    document.title = `${files || "Results"}: zetac report`;
    fill(document.body, {}, [
        el("header", {},
            el("h1", {}, files || "Results"),
            el("nav", { "aria-label": "Sections" },
                sections.map(([id, title]) => el("a", { href: `#${id}` }, title)))),
        el("main", {},
            el("section", { id: "summary", "aria-label": "Summary" }, drawSummary()),
            sections.map(([id, title, content]) => el("section", { id }, el("h2", {}, title), content))),
        el("footer", {}, `Written by zetac ${DATA.version}.`),
    ]);
}

function start() {
    const goals = new GoalList();
    drawPage(goals);
    const follow = () => goals.reveal(new URLSearchParams(location.hash.slice(1)).get("goal"));
    addEventListener("hashchange", follow);
    follow();
    addEventListener("keydown", (event) => {
        if (event.key === "/" && event.target !== goals.search && !event.ctrlKey && !event.metaKey) {
            event.preventDefault();
            goals.search.focus();
        }
    });
    addEventListener("beforeprint", () => {
        document.querySelectorAll(".printed").forEach((card) => card.unfold());
        addEventListener("afterprint", goals.layOutForPrint(), { once: true });
    });
}

start();
