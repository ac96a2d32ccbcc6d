// One goal: its line in a list and, when opened, its statement, its evidence and its text.

const isExpected = (goal) => list(goal.expected).includes(goal.verdict);
const isTrusted = (goal) => goal.verdict === "proved" && list(goal.trusts).length > 0;

function valuesTable(values) {
    const rows = Object.entries(values).map(([name, value]) => [formula(name), formula(value)]);
    return rows.length > 0 && table(["Name", "Value"], rows);
}

// A row for each part of the state, with its values before and after; then inputs and outputs.
function stepTable({ state, inputs, outcomes }) {
    const after = (name) => outcomes.map((outcome) => formula(outcome[name]));
    const outputs = Object.keys(outcomes[0]).filter((name) => !(name.replace(/'$/, "") in state));
    return table(["Name", "Before", ...outcomes.map((_, index) => (index ? "Or after" : "After"))], [
        ...Object.keys(state).map((name) => [formula(name), formula(state[name]), ...after(`${name}'`)]),
        ...Object.keys(inputs).map((name) => [formula(name), formula(inputs[name]), ...after("")]),
        ...outputs.map((name) => [formula(name), "", ...after(name)]),
    ]);
}

const CAUSES = {
    broken: ["This cannot hold", "Every case needs one of these, and none holds"],
    outside: ["This is outside its domain", "These are outside their domains"],
    clash: ["This cannot hold", "These cannot hold together"],
};

function drawCulprit(culprit) {
    const values = Object.entries(culprit.values).map(([name, value]) => `${name} = ${value}`);
    return el("li", {},
        culprit.application && [formula(culprit.application), " needs "],
        formula(culprit.predicate),
        values.length > 0 && [" where ", formula(values.join(", "))],
        " ", el("span.place", {}, placeOf(culprit)));
}

function drawCause(goal) {
    return Object.keys(CAUSES).filter((key) => list(goal[key]).length > 0).map((key) => [
        el("h4", {}, goal[key][0].fault || CAUSES[key][Math.min(goal[key].length - 1, 1)]),
        el("ul.culprits", {}, goal[key].map(drawCulprit)),
    ]);
}

function drawWitness(goal) {
    const step = goal.step && goal.step.outcomes.length > 0 && goal.step;
    const tabulated = step ? Object.assign({}, step.state, step.inputs, ...step.outcomes) : {};
    const rest = Object.entries(goal.witness).filter(([name]) =>
        !(name in tabulated) && !(step && step.outcomes.length > 1 && name.endsWith("'")));
    const headings = { proved: "Example", refuted: "Counterexample" };
    return [
        el("h4", {}, headings[goal.verdict] || "It depends on an unspecified value when"),
        step && stepTable(step),
        valuesTable(Object.fromEntries(rest)),
        !step && rest.length === 0 && remark("No variable or constant needs a value."),
        list(goal.infinite).map((name) => remark(`${name} is taken as infinite.`)),
    ];
}

function drawOpenSubgoals(goal) {
    const open = list(goal.open);
    return open.length > 0 && [
        el("h4", {}, "Where the search stalled"),
        remark(`${counted(goal.open_count, "open subgoal")}, as the run recorded.`),
        open.map((subgoal) => el("div.subgoal.formula", {},
            subgoal.assumptions.map((text) => el("div", {}, text)),
            el("div.conclusions", {}, el("b", {}, "⊢"),
                el("div", {}, subgoal.conclusions.map((text) => el("div", {}, text)),
                    subgoal.conclusions.length === 0 && "false")))),
    ];
}

function drawBasis(goal) {
    const isProof = !goal.witness;
    const facts = [
        ["Trusts the word of", goal.trusts],
        [isProof ? "Assumes" : "Provided these are consistent", goal.assumes],
        ["Cites", goal.cites],
        ["Depends on", goal.bounds],
        ["These axioms contradict", goal.contradiction],
        ["The script expects", goal.expected],
        ["Transcript", goal.transcript && [goal.transcript]],
    ].filter(([, names]) => list(names).length > 0);
    return el("dl.basis", {},
        facts.map(([term, names]) => [el("dt", {}, term), el("dd", {}, names.join(", "))]));
}

function sentence(text) {
    return /^[a-z]+ /.test(text) ? `${text[0].toUpperCase()}${text.slice(1)}.` : `${text}.`;
}

// A generated goal can run to pages, and would hide the finding.
function drawStatement(text) {
    const LONG = 600;
    const draw = () => (text.startsWith("─") ? drawText(text, false) : el("div.formula", {}, text));
    return text.length > LONG
        ? fold("details", `Its statement, of ${counted(text.length, "character")}`, draw) : draw();
}

function drawFinding(goal) {
    return [
        goal.reason && el("p.notice", {}, goal.verdict === "rejected" && "The transcript is rejected: ",
            goal.verdict === "rejected" ? `${goal.reason}.` : sentence(goal.reason)),
        goal.uncompared && el("p.notice", {}, "This is the goal as its transcript states it. ",
            "It could not be compared with a specification."),
        goal.statement && [
            el("h4", {}, goal.denied ? "Goal: that some values make this false" : "Goal"),
            drawStatement(goal.statement),
        ],
        drawCause(goal),
        goal.witness && drawWitness(goal),
        guarded(() => drawOpenSubgoals(goal)),
        drawBasis(goal),
    ];
}

const NAMESAKES = new Map();
DATA.goals.forEach((goal) => NAMESAKES.set(goal.name, NAMESAKES.has(goal.name)));

// Other texts, bounds or flags may give another goal of the same name, which its folder tells apart.
function originOf(goal) {
    const folder = NAMESAKES.get(goal.name) && (goal.transcript || "").replace(/\/[^/]*$/, "");
    return [placeOf(goal), folder && `in ${folder}`].filter(Boolean).join(" ");
}

function goalRow(goal) {
    const assumed = list(goal.assumes).length;
    return fold("details.card.goal", [
        badge(goal.verdict, isExpected(goal) ? "good" : undefined),
        el("span.name", {}, goal.name),
        isTrusted(goal) && el("span.mark.trusted", {}, `trusts ${goal.trusts.join(", ")}`),
        assumed > 0 && el("span.mark.axiom", {}, counted(assumed, "assumption")),
        isExpected(goal) && el("span.mark", {}, "as expected"),
        goal.uncompared && el("span.mark.trusted", {}, "not compared"),
        DATA.subjects[goal.subject].bounds.map((bound) => el("span.mark", {}, bound)),
        el("span.place", {}, originOf(goal)),
    ], () => el("div.body", {},
        el("div.columns", {},
            el("div", {}, drawFinding(goal)),
            el("div", {}, el("h4", {}, "Specification"), specificationBeside(goal))),
        goal.proof && proofFold(goal)));
}

const evidenceRows = (ids) => list(ids).map((id) => goalRow(DATA.goals[id]));
