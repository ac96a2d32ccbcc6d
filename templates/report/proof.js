// Proofs as trees, from the conclusion down. A tactic's step unfolds into the kernel's rules.

const bundles = new Map();

// The bundles end the document, so that the page is of use before they have been read.
const isRead = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

async function unpack(number) {
    await isRead;
    const encoded = atob(document.getElementById(`bundle-${number}`).textContent);
    const bytes = Uint8Array.from(encoded, (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Response(stream).json();
}

async function loadProof([number, place]) {
    if (!bundles.has(number)) {
        bundles.set(number, unpack(number));
    }
    return (await bundles.get(number))[place];
}

// cli/report/bundler.c writes a step as an array.
function readStep([rule, name, premises, literals, place, folded, facts]) {
    return { rule, name, premises, literals, place, folded, facts: facts || {} };
}

function drawSequent(proof, literals) {
    const side = (sign) => literals.filter((number) => number * sign > 0).map((number, index) =>
        [index > 0 && el("b", {}, ",  "), proof.formulas[Math.abs(number) - 1]]);
    return el("div.sequent.formula", {}, side(-1), el("b", {}, " ⊢ "), side(1));
}

function marksOf(proof, step) {
    const axioms = [...list(step.facts.axiom), ...(step.rule === "axiom" ? [step.name] : [])];
    const cited = [...list(step.facts.lemma), ...(step.rule === "cite" ? [step.name] : [])];
    const solvers = proof.statements.filter(([, name]) => cited.includes(name))
        .flatMap(([, name, , trusts]) => list(trusts).map((solver) => `${solver}, through ${name}`));
    return [
        [...(step.rule === "trust" ? [step.name] : []), ...solvers]
            .map((solver) => el("span.mark.trusted", {}, `trusts ${solver}`)),
        axioms.map((name) => el("span.mark.axiom", {}, `axiom ${name}`)),
    ];
}

function usesOf(step) {
    const uses = Object.entries(step.facts).filter(([noun]) => noun !== "axiom")
        .map(([noun, names]) => `${noun}${names.length > 1 ? "s" : ""} ${names.join(", ")}`);
    return uses.length > 0 && el("div.uses", {}, `Uses the ${uses.join("; ")}.`);
}

function labelOf(step) {
    if (step.rule === "note") {
        return step.name;
    }
    const isNamed = !["axiom", "trust"].includes(step.rule);
    return step.folded > 0 && isNamed && step.rule !== "evaluate"
        ? counted(step.folded + 1, "kernel rule")
        : `${step.rule} ${isNamed ? step.name : ""}`.trim();
}

// A tree of `steps` from `roots` down, of which `room` are drawn before the rest is folded. Steps
// are shared, so one that is drawn already is only named. A lone premise goes on at the same depth.
function drawTree(roots, steps, draw, isLeaf = () => false) {
    const AT_ONCE = 60;
    const drawn = new Set();
    const branch = (start, room) => {
        const items = [];
        for (let index = start; index !== undefined;) {
            if (drawn.has(index)) {
                items.push(el("li.again", {}, `Step ${index + 1}, as above`));
                break;
            }
            if (room.left-- <= 0) {
                const rest = index;
                items.push(el("li", {}, fold("details", `From step ${index + 1}`,
                    () => branch(rest, { left: AT_ONCE }))));
                break;
            }
            drawn.add(index);
            const step = readStep(steps[index]);
            const premises = isLeaf(index) ? [] : step.premises;
            items.push(el("li", {}, draw(step, index), premises.length > 1 &&
                el("div.branches", {}, premises.map((premise) => branch(premise, room)))));
            index = premises.length === 1 ? premises[0] : undefined;
        }
        return el("ol.branch", {}, items);
    };
    const room = { left: AT_ONCE };
    return roots.map((root) => branch(root, room));
}

function drawStep(proof, step, index, label) {
    return el("div.step", {},
        el("div", {}, el("span.number", {}, index + 1), el("span.by", {}, label), marksOf(proof, step)),
        drawSequent(proof, step.literals));
}

// The kernel's rules from a tactic's step down to the steps that it follows from.
function drawRules(proof, tactic) {
    const ends = new Map(tactic.premises.map((index) => [readStep(proof.outline[index]).place, index]));
    const draw = (step, index) => drawStep(proof, step, index,
        ends.has(index) ? `is step ${ends.get(index) + 1} of the tactics`
            : step.rule === "note" ? `note ${step.name}` : labelOf(step));
    return el("div.rules", {}, drawTree([tactic.place], proof.rules, draw, (index) => ends.has(index)));
}

function drawOutline(proof) {
    const premises = new Set(proof.outline.flatMap((step) => readStep(step).premises));
    const roots = [...proof.outline.keys()].filter((index) => !premises.has(index));
    return drawTree(roots, proof.outline, (step, index) => [
        drawStep(proof, step, index, labelOf(step)),
        usesOf(step),
        proof.rules && step.folded > 0 && fold("details.kernel",
            counted(step.folded + 1, "kernel rule"), () => drawRules(proof, step)),
    ]);
}

function drawProof(goal, proof) {
    const command = el("code", {}, "zetac audit --print text --unfold");
    return [
        proof.statements.length > 0 && fold("details",
            counted(proof.statements.length, "axiom, lemma or law", "axioms, lemmas and laws"),
            () => table(["Name", "Kind", "Statement"], proof.statements.map(([kind, name, number]) =>
                [name, kind, formula(proof.formulas[number - 1])]))),
        proof.outline && drawOutline(proof),
        !proof.rules && remark(`All ${counted(proof.count, "kernel rule")} were replayed, but the `,
            "page has no room for them. ", command, ` shows them from ${goal.transcript}.`),
    ];
}

function proofFold(goal) {
    return fold("details.proof", "Proof", () => {
        const holder = el("div", { "aria-busy": "true" });
        loadProof(goal.proof).then((proof) => drawProof(goal, proof))
            .catch((error) => el("p.notice", {}, `The proof cannot be unpacked: ${error.message}`))
            .then((content) => fill(holder, { "aria-busy": "false" }, [content]));
        return holder;
    });
}
