// Partitions: the tree of an operation's test classes, the table of their data, and its mutants.

function classTree(classes) {
    const root = { children: new Map() };
    for (const leaf of classes) {
        let node = root;
        for (const step of leaf.path) {
            if (!node.children.has(step.name)) {
                node.children.set(step.name, { step, children: new Map() });
            }
            node = node.children.get(step.name);
        }
        node.leaf = leaf;
    }
    return root;
}

function drawClasses(parent) {
    return parent.children.size > 0 && el("ul.tree", {}, [...parent.children.values()].map((node) =>
        el("li", {},
            el("div", {},
                el("b", {}, node.step.name), " ",
                node.leaf && [badge(node.leaf.status), " "],
                el("span.place", {}, node.step.strategy), " ",
                formula(node.step.condition),
                node.leaf && node.leaf.substitution && el("pre.source", {}, node.leaf.substitution)),
            drawClasses(node))));
}

function caseTable(partition) {
    const cases = partition.classes.flatMap((leaf) =>
        leaf.data.map((values, index) => ({ leaf, values, notes: leaf.rows[index] || {} })));
    const own = [...list(partition.given), ...list(partition.results)];
    const others = cases.flatMap(({ values }) => Object.keys(values)).filter((name) => !own.includes(name));
    const columns = [...new Set(others), ...own];
    const cell = ({ values, notes }, name) => [
        formula(values[name]),
        list(notes.open).includes(name) && el("span.mark", {}, "open"),
        list(notes.unsettled).includes(name) && el("span.mark", {}, "perhaps open"),
    ];
    return cases.length > 0 && [
        el("h4", {}, "Cases"),
        table(["Class", ...columns.map(formula)], cases.map((item) => [
            [item.leaf.name, item.leaf.role === "invalid" && el("span.mark", {}, "invalid")],
            ...columns.map((name) => cell(item, name)),
        ])),
    ];
}

function mutantsFold(mutants) {
    const killed = mutants.filter((mutant) => mutant.status === "killed").length;
    return fold("details", `${counted(mutants.length, "mutant")}, ${killed} killed, as recorded`, () =>
        table(["Place", "Change", "Within", "Status", "By"], mutants.map((mutant) =>
            [placeOf(mutant), mutant.change, formula(mutant.within), badge(mutant.status), mutant.class])));
}

function drawPartition(partition) {
    const evidence = partition.classes.flatMap((leaf) => list(leaf.evidence));
    return el("div.body", {},
        partition.uncompared && el("p.notice", {},
            "These classes are as recorded. They could not be compared with a specification."),
        evidenceRows(partition.evidence),
        el("h4", {}, "Classes"),
        drawClasses(classTree(partition.classes)) || formula(partition.classes[0].predicate),
        caseTable(partition),
        evidence.length > 0 && fold("details", `${counted(evidence.length, "transcript")} of the classes`,
            () => evidenceRows(evidence)),
        list(partition.mutants).length > 0 && mutantsFold(partition.mutants));
}

function partitionsSection() {
    return opened(DATA.partitions.map((partition) => fold("details.card.printed", [
        el("span.name", {}, partition.name),
        el("span.place", {}, counted(list(partition.classes).length, "class", "classes"),
            ` in ${partition.folder}`),
    ], () => drawPartition(partition))));
}
