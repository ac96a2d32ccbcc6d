// A small state graph as a picture: states in rows by their distance from the start.

const GRAPH = { character: 7.3, line: 15, padding: 8, across: 70, down: 74, margin: 70, longest: 34, label: 22 };
const MAX_LABELLED_EDGES = 40;

// One arrow stands for all the steps from one state to another.
function arrowsOf(graph, nodes, start) {
    const arrows = new Map();
    for (const edge of graph.edges) {
        const key = `${edge.from} ${edge.to}`;
        if (!arrows.has(key)) {
            const from = edge.from === null ? start : nodes[edge.from];
            arrows.set(key, { from, to: nodes[edge.to], calls: [] });
        }
        arrows.get(key).calls.push(edge.label);
    }
    return [...arrows.values()];
}

const shortened = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

function measure(state, index) {
    const lines = [`#${index + 1} ${state.mark || ""}`, ...state.label.split("\n")]
        .map((line) => shortened(line, GRAPH.longest));
    const width = Math.max(...lines.map((line) => line.length)) * GRAPH.character + 2 * GRAPH.padding;
    return { state, lines, width, height: lines.length * GRAPH.line + GRAPH.padding };
}

// Breadth first, so that a state comes under the one that first led to it. Gives the size.
function layOut(start, nodes, arrows) {
    const rows = [[start]];
    start.depth = 0;
    for (let depth = 0; rows[depth].length > 0; depth++) {
        const reached = rows[depth].flatMap((node) => arrows.filter((arrow) => arrow.from === node))
            .map((arrow) => arrow.to);
        const fresh = nodes.filter((node) => node.depth === undefined);
        const next = [...new Set(reached)].filter((node) => fresh.includes(node));
        rows.push(next.length > 0 ? next : fresh);
        rows[depth + 1].forEach((node) => Object.assign(node, { depth: depth + 1 }));
    }
    rows.pop();
    const span = (row) => row.reduce((sum, node) => sum + node.width + GRAPH.across, -GRAPH.across);
    const width = Math.max(...rows.map(span)) + 5 * GRAPH.margin;
    let top = GRAPH.padding;
    for (const row of rows) {
        const height = Math.max(...row.map((node) => node.height));
        let left = (width - span(row)) / 2;
        for (const node of row) {
            Object.assign(node, { x: left + node.width / 2, y: top + height / 2 });
            left += node.width + GRAPH.across;
        }
        top += height + GRAPH.down;
    }
    return { width, height: top - GRAPH.down / 3 };
}

// Where the line from a node's centre towards a point leaves its box.
function exitOf(node, towards) {
    const [dx, dy] = [towards.x - node.x, towards.y - node.y];
    const scale = 1 / Math.max(Math.abs(dx) / (node.width / 2 + 2), Math.abs(dy) / (node.height / 2 + 2));
    return { x: node.x + dx * scale, y: node.y + dy * scale };
}

// Arrows bend to their own right, so that two between one pair stay apart. Those within a row bend
// further, and those that pass a row bend away from the `middle`, to clear the boxes between.
function curveOf({ from, to }, middle) {
    if (from === to) {
        const [x, y] = [from.x + from.width / 2, from.y];
        const path = `M${x},${y - 9} C${x + 30},${y - 24} ${x + 30},${y + 24} ${x + 2},${y + 9}`;
        return { path, label: { x: x + 4, y: y - from.height / 2 - 4 }, anchor: "start" };
    }
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const length = Math.hypot(dx, dy);
    const rows = Math.abs(to.depth - from.depth);
    const side = rows > 1 && ((from.x + to.x) / 2 < middle) === (dy < 0) ? -1 : 1;
    const bend = rows === 1 ? 18 : side * Math.min(0.6 * length, rows > 1 ? 5 * GRAPH.margin : 1.6 * GRAPH.down);
    const via = {
        x: (from.x + to.x) / 2 - dy / length * bend,
        y: (from.y + to.y) / 2 + dx / length * bend,
    };
    const [first, last] = [exitOf(from, via), exitOf(to, via)];
    const along = (axis) => 0.36 * first[axis] + 0.48 * via[axis] + 0.16 * last[axis];
    return {
        path: `M${first.x},${first.y} Q${via.x},${via.y} ${last.x},${last.y}`,
        label: { x: along("x"), y: along("y") + 4 },
        anchor: dy === 0 ? "middle" : dy > 0 ? "end" : "start",
    };
}

function drawArrow(arrow, middle, isLabelled) {
    const { path, label, anchor } = curveOf(arrow, middle);
    const operations = [...new Set(arrow.calls.map((call) => call.split(/[ (]/)[0]))];
    arrow.element = svg("g", { class: `arrow ${isLabelled ? "labelled" : ""} ${arrow.isTaken ? "taken" : ""}` },
        svg("title", {}, arrow.calls.join("\n")),
        svg("path", { d: path, "marker-end": "url(#head)" }),
        svg("text", { x: label.x, y: label.y, "text-anchor": anchor },
            shortened(operations.join(", "), GRAPH.label)));
    return arrow.element;
}

function drawState(node, arrows) {
    const light = (isLit) => () => arrows.filter((arrow) => arrow.from === node)
        .forEach((arrow) => arrow.element.classList.toggle("lit", isLit));
    const [left, top] = [node.x - node.width / 2, node.y - node.height / 2];
    const { mark, open, label } = node.state;
    return svg("g", {
        class: `state ${["broken", "target", "deadlocked"].includes(mark) ? mark : ""} ${open ? "open" : ""}`,
        tabindex: 0,
        onfocus: light(true),
        onblur: light(false),
        onmouseenter: light(true),
        onmouseleave: light(false),
    },
    svg("title", {}, label),
    svg("rect", { x: left, y: top, width: node.width, height: node.height, rx: 5 }),
    node.lines.map((line, index) => svg("text", { x: left + GRAPH.padding, y: top + (index + 1) * GRAPH.line },
        line)));
}

// `run` is the steps of a trace to pick out.
function drawGraph(graph, run) {
    const nodes = graph.states.map(measure);
    const start = { width: 10, height: 10 };
    const arrows = arrowsOf(graph, nodes, start);
    const { width, height } = layOut(start, nodes, arrows);
    run.reduce((at, step) => {
        const state = Object.entries(step.state).map(([name, value]) => `${name} = ${value}`).join("\n");
        const taken = arrows.find((arrow) => arrow.from === at && `\n${arrow.to.state.label}`.endsWith(`\n${state}`));
        return taken && Object.assign(taken, { isTaken: true }).to;
    }, start);
    const head = svg("marker", {
        id: "head", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 9, markerHeight: 9,
        markerUnits: "userSpaceOnUse", orient: "auto",
    }, svg("path", { d: "M0,0 L8,4 L0,8 z" }));
    const number = (index) => (index === null ? "start" : `#${index + 1}`);
    return [
        el("div.graph", {}, svg("svg", { viewBox: `0 0 ${width} ${height}`, width, "aria-label": "State graph" },
            head,
            arrows.map((arrow) => drawArrow(arrow, width / 2, arrows.length <= MAX_LABELLED_EDGES)),
            svg("circle", { cx: start.x, cy: start.y, r: 5 }),
            nodes.map((node) => drawState(node, arrows)))),
        remark("A dashed state may have more steps. ",
            el("span.hint", {}, "Point at a state, or tab to it, to see its own.")),
        fold("details", `${counted(graph.edges.length, "step")} as a table`, () =>
            table(["From", "Call", "To"],
                graph.edges.map((edge) => [number(edge.from), formula(edge.label), number(edge.to)]))),
    ];
}
