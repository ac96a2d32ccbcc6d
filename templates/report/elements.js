// The data, and the pieces that every section is built of. Users' text only ever becomes text nodes.

const DATA = JSON.parse(document.getElementById("data").textContent);

function svg(tag, attributes, ...children) {
    return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// Few fonts have these signs of Z, so they are drawn: each has a width and a path, 12 units high.
const DRAWN_SIGNS = {
    "⦉": [6, "M5,0 L1,6 L5,12 z"],
    "⦊": [6, "M1,0 L5,6 L1,12 z"],
    "⩤": [12, "M9.5,2.5 L2.5,6.5 L9.5,10.5 z M0,6.5 H12"],
    "⩥": [12, "M2.5,2.5 L9.5,6.5 L2.5,10.5 z M0,6.5 H12"],
    "⨾": [6, "M3,5 a1.3,1.3 0 1 1 .01,0 M4.2,8.2 a1.3,1.3 0 1 0 0,.01 q0,2.6 -2.2,3.4"],
    "⨟": [7, "M3.5,4 a1.7,1.7 0 1 1 .01,0 M5.2,7.4 a1.7,1.7 0 1 0 0,.01 q0,3.6 -3,4.4"],
    "⨠": [12, "M1,3 L6,6.5 L1,10 M6,3 L11,6.5 L6,10"],
    "⨡": [6, "M1.5,12 V0 L5.5,4"],
    "⧹": [7, "M1,0 L6,12"],
    "⧵": [7, "M1,2 L6,11"],
};
const DRAWN_SIGN = new RegExp(`([${Object.keys(DRAWN_SIGNS).join("")}])`);

// The character is still there, unseen, to be copied, found and read aloud.
function drawSign(character) {
    const [width, d] = DRAWN_SIGNS[character];
    const node = el("span.sign", {},
        svg("svg", { viewBox: `0 0 ${width} 12`, "aria-hidden": "true" }, svg("path", { d })));
    node.appendChild(document.createElement("span")).append(character);
    return node;
}

// An attribute named on… is a listener. Children may be nested arrays, and null or false for none.
function fill(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (name.startsWith("on")) {
            node.addEventListener(name.slice(2), value);
        } else if (value !== false && value !== undefined) {
            node.setAttribute(name, value === true ? "" : value);
        }
    }
    for (const child of children.flat(Infinity)) {
        if (typeof child === "string" && node instanceof HTMLElement) {
            child.split(DRAWN_SIGN).forEach((piece, index) => node.append(index % 2 ? drawSign(piece) : piece));
        } else if (child || child === 0) {
            node.append(child);
        }
    }
    return node;
}

// `selector` is a tag and its classes, as in "span.badge.good".
function el(selector, attributes, ...children) {
    const [tag, ...classes] = selector.split(".");
    const node = document.createElement(tag);
    node.classList.add(...classes);
    return fill(node, attributes, children);
}

const list = (value) => (Array.isArray(value) ? value : []);
const numeral = (number) => Number(number).toLocaleString("en");
const counted = (number, noun, nouns = noun + "s") =>
    `${numeral(number)} ${number === 1 ? noun : nouns}`;
const formula = (text) => el("span.formula", {}, text);
const remark = (...children) => el("p.remark", {}, children);
const placeOf = (item) => (item.file ? `${item.file}:${item.line}` : "");

const TONES = {
    good: ["proved", "feasible", "reached", "covered", "holds", "killed", "confirmed"],
    bad: ["refuted", "undefined", "rejected", "violated", "assertion", "deadlock", "refused"],
    plain: ["infeasible", "excluded", "unreachable", "equivalent"],
};
const SIGNS = { good: "✓", bad: "✗", plain: "–", open: "?" };

function toneOf(word) {
    return Object.keys(TONES).find((tone) => TONES[tone].includes(word)) || "open";
}

// The sign says what the colour does, for print and for those who cannot tell colours apart.
function badge(word, tone = toneOf(word)) {
    return el(`span.badge.${tone}`, {}, el("span", { "aria-hidden": "true" }, SIGNS[tone]), word);
}

// The first cell of each row heads it.
function table(headings, rows) {
    const cell = (content, index) =>
        index === 0 ? el("th", { scope: "row" }, content) : el("td", {}, content);
    return el("div.table", {}, el("table", {},
        el("thead", {}, el("tr", {}, headings.map((text) => el("th", { scope: "col" }, text)))),
        el("tbody", {}, rows.map((row) => el("tr", {}, row.map(cell))))));
}

// A disclosure whose content is made when it is first opened. `unfold` opens it at once.
function fold(selector, heading, make) {
    const node = el(selector, {}, el("summary", {}, heading));
    let isMade = false;
    node.unfold = () => {
        node.open = true;
        if (!isMade) {
            isMade = true;
            fill(node, {}, [guarded(make)]);
        }
        return node;
    };
    node.addEventListener("toggle", () => node.open && node.unfold());
    return node;
}

// What has no transcript may be damaged in any way, and must not take the page with it.
function guarded(make) {
    try {
        return make();
    } catch (error) {
        return el("p.notice", {}, `These stored results cannot be shown: ${error.message}`);
    }
}

const FEW = 3;

// A section with few parts shows them all at once.
function opened(cards) {
    return cards.length <= FEW ? cards.map((card) => card.unfold()) : cards;
}

