// Explorations: what was found, each trace as a chain of states, and the graph if it is small.

const runOf = (finding) => (finding.initial ? [finding.initial, ...finding.trace] : []);

function drawTrace(steps, tone) {
    return el("ol.trace", {}, steps.map((step, index) => el("li", {},
        el("div.call.formula", {}, callText(step)),
        el(index === steps.length - 1 ? `div.values.${tone}` : "div.values", {},
            Object.entries(step.state).map(([name, value]) => {
                const isChanged = index > 0 && steps[index - 1].state[name] !== value;
                return el(isChanged ? "div.formula.changed" : "div.formula", {}, `${name} = ${value}`);
            })))));
}

function confirmationText({ steps, claim }) {
    if (steps === "refused" || claim === "refused") {
        return `The kernel refuses ${steps === "refused" ? "a step of this trace" : "this finding"}.`;
    }
    if (steps !== "confirmed") {
        return "This is as recorded: the kernel could not confirm it for this report.";
    }
    return claim === "confirmed"
        ? "For this report, the kernel confirmed each step, and what is said of the last state."
        : "For this report, the kernel confirmed each step. What is said of the last state is as recorded.";
}

function drawDiscovery(finding) {
    const isRefused = finding.steps === "refused" || finding.claim === "refused";
    const word = isRefused ? "refused" : finding.stands ? finding.kind : "unknown";
    const setting = bindings(Object.assign({}, finding.constants));
    return [
        el("h4", {}, badge(word), ` after ${counted(finding.depth, "step")}`),
        finding.reason && el("p", {}, formula(finding.reason), finding.in && ` in ${finding.in}`,
            " ", el("span.place", {}, placeOf(finding))),
        setting && el("p", {}, "With ", formula(setting)),
        drawTrace(runOf(finding), toneOf(word)),
        remark(confirmationText(finding)),
    ];
}

function drawExploration(result) {
    const facts = [
        ["States", numeral(result.states)],
        ["Transitions", numeral(result.transitions)],
        ["Search", result.complete ? "complete" : result.stopped ? "stopped at a finding" : "cut short"],
        ["Invariant", result.invariant],
        ["Assertions", result.assertions],
        ["Sought", result.target && formula(`${result.target}: ${result.reach}`)],
        ["Never enabled", list(result.never_enabled).join(", ")],
        ["Left out", list(result.omitted).join(", ")],
        ["Bounds", list(result.assumes).join(", ")],
        ["Presumes", list(result.presumes).join(", ")],
        ["Cut short because", list(result.cuts).map((cut) => cut.reason).join("; ")],
    ].filter(([, value]) => value);
    return el("div.body", {},
        result.stale && el("p.notice", {}, STALE),
        el("dl.basis", {}, facts.map(([term, value]) => [el("dt", {}, term), el("dd", {}, value)])),
        remark("A search has no transcript, so these facts and the graph are as the run recorded them."),
        result.findings.map(drawDiscovery),
        result.graph && result.graph.states.length > 0 &&
            [el("h4", {}, "States"), drawGraph(result.graph, runOf(result))]);
}

function explorationsSection() {
    return opened(DATA.explorations.map((result) => fold("details.card.printed", [
        el("span.name", {}, result.machine || "Exploration"),
        el("span.place", {}, counted(result.states, "state"), ` in ${result.folder}`),
    ], () => drawExploration(result))));
}
