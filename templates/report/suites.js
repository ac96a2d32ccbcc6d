// Test suites: coverage by requirement, the targets, and the calls of each test.

const STALE = "The specification has been edited since this was made.";

function bindings(values) {
    return Object.entries(values || {}).map(([name, value]) => `${name} = ${value}`).join(", ");
}

function callText(step) {
    const inputs = bindings(step.inputs);
    const outputs = bindings(step.outputs);
    return `${step.operation}${inputs && `(${inputs})`}${outputs && ` gives ${outputs}`}`;
}

function namesAt(items, places) {
    const MAX_NAMED = 12;
    const names = list(places).slice(0, MAX_NAMED).map((place) => items[place].name).join(", ");
    return list(places).length > MAX_NAMED ? `${names} and ${places.length - MAX_NAMED} more` : names;
}

function caveatsOf(suite) {
    return [
        suite.stale && el("p.notice", {}, STALE),
        suite.start && el("p.notice", {}, "Tests begin in a state that meets ", formula(suite.start),
            ", and “unreachable” means from such a state."),
    ];
}

function requirementRow(suite, requirement) {
    const total = requirement.targets.length;
    const reached = requirement.targets.filter((place) => suite.targets[place].status === "reached").length;
    return [
        requirement.name,
        badge(requirement.status),
        el("span.share", {}, el("meter", { value: reached, max: total || 1 }), ` ${reached} of ${total}`),
        namesAt(suite.targets, requirement.targets),
        namesAt(suite.tests, requirement.tests),
    ];
}

function requirementsSection() {
    return DATA.suites.filter((suite) => list(suite.requirements).length > 0).map((suite) =>
        guarded(() => [
            el("h3", {}, suite.machine, " ", el("span.place", {}, suite.folder)),
            caveatsOf(suite),
            table(["Requirement", "Status", "Targets reached", "Targets", "Tests"],
                suite.requirements.map((requirement) => requirementRow(suite, requirement))),
            remark("That a test reaches a target is as the run recorded it."),
        ]));
}

function testFold(test) {
    return fold("details.test", [test.name, " ", el("span.place", {}, counted(test.steps.length, "call"))],
        () => table(["Part", "Call"], test.steps.map((step) => [step.role, [
            formula(callText(step)),
            list(step.open).map((name) => el("span.mark", {}, `${name} is open`)),
        ]])));
}

function drawSuite(suite) {
    return el("div.body", {},
        caveatsOf(suite),
        remark(`Coverage: ${suite.coverage}. Data: ${suite.data}. Tests have no transcripts, `,
            "and are as the run recorded them."),
        evidenceRows([...suite.evidence, ...suite.targets.flatMap((target) => list(target.evidence))]),
        el("h4", {}, "Targets"),
        table(["Target", "Status", "Condition", "Requirements", "Tests"], suite.targets.map((target) => [
            target.name, badge(target.status), formula(target.predicate),
            list(target.requirements).join(", "), namesAt(suite.tests, target.tests),
        ])),
        el("h4", {}, "Tests"),
        suite.tests.map(testFold));
}

function suitesSection() {
    return opened(DATA.suites.map((suite) => fold("details.card.printed", [
        el("span.name", {}, suite.machine),
        el("span.place", {}, `${counted(list(suite.tests).length, "test")} for `,
            counted(list(suite.targets).length, "target"), ` in ${suite.folder}`),
    ], () => drawSuite(suite))));
}
