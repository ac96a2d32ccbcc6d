// The list of goals, with its filters and search. Only one page of it is ever in the document.

const GOALS_A_PAGE = 50;
const GOALS_OPENED_IN_PRINT = 200;
const VERDICTS = ["rejected", "refuted", "undefined", "missing", "unknown", "proved"];

const needsAttention = (goal) => goal.verdict !== "proved" && !isExpected(goal);
const rankOf = (goal) => (needsAttention(goal) ? VERDICTS.indexOf(goal.verdict) : VERDICTS.length);

const ASKED = DATA.goals.filter((goal) => !goal.support)
    .sort((left, right) => rankOf(left) - rankOf(right) || left.id - right.id);

const FILTERS = [
    ["all", () => true],
    ...VERDICTS.map((verdict) => [verdict, (goal) => goal.verdict === verdict]),
    ["on a solver's word", isTrusted],
    ["with assumptions", (goal) => list(goal.assumes).length > 0],
];

function searchTextOf(goal) {
    goal.searchText = goal.searchText || [
        goal.name, placeOf(goal), goal.statement, goal.reason, ...list(goal.assumes),
        ...list(goal.cites), ...list(goal.trusts),
    ].join(" ").toLowerCase();
    return goal.searchText;
}

// The arrow keys go from one goal to the next, past whatever is open between them.
function moveFocus(event) {
    const row = event.target.parentElement;
    const next = { ArrowDown: row.nextElementSibling, ArrowUp: row.previousElementSibling }[event.key];
    if (event.target.matches(".goal > summary") && next) {
        event.preventDefault();
        next.firstElementChild.focus();
    }
}

class GoalList {
    constructor() {
        this.filter = FILTERS[0];
        this.rows = new Map();
        this.search = el("input", {
            type: "search",
            id: "search",
            placeholder: "Search names, formulas and axioms  ( / )",
            "aria-label": "Search the goals",
            oninput: () => this.select(),
        });
        this.list = el("div.goals", { onkeydown: moveFocus });
        this.status = el("span", { role: "status" });
        this.previous = el("button", { onclick: () => this.turn(-1) }, "Previous");
        this.next = el("button", { onclick: () => this.turn(1) }, "Next");
        this.select();
    }

    drawFilter(filter) {
        const [name, admits] = filter;
        const count = ASKED.filter(admits).length;
        const onchange = () => {
            this.filter = filter;
            this.select();
        };
        return count > 0 && el("label.filter", {},
            el("input", { type: "radio", name: "filter", value: name, checked: name === "all", onchange }),
            el("span", {}, name, " ", el("b", {}, numeral(count))));
    }

    draw() {
        return [
            el("div.toolbar", {},
                el("div.filters", { role: "radiogroup", "aria-label": "Show" },
                    FILTERS.map((filter) => this.drawFilter(filter))),
                this.search),
            this.list,
            el("div.pager", {}, this.status, this.previous, this.next),
        ];
    }

    rowOf(goal) {
        if (!this.rows.has(goal)) {
            this.rows.set(goal, goalRow(goal));
        }
        return this.rows.get(goal);
    }

    select() {
        const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
        this.selected = ASKED.filter(this.filter[1])
            .filter((goal) => words.every((word) => searchTextOf(goal).includes(word)));
        this.show(0, GOALS_A_PAGE);
    }

    show(first, count) {
        const shown = this.selected.slice(first, first + count);
        const total = this.selected.length;
        this.first = first;
        this.list.replaceChildren();
        fill(this.list, {}, shown.map((goal) => this.rowOf(goal)));
        const range = shown.length < total ? `${numeral(first + 1)}–${numeral(first + shown.length)} of ` : "";
        const narrowing = [this.filter !== FILTERS[0] && this.filter[0],
            this.search.value && `matching “${this.search.value}”`].filter(Boolean);
        this.status.textContent = [range + counted(total, "goal"), ...narrowing].join(", ");
        this.previous.hidden = first === 0;
        this.next.hidden = first + count >= total;
    }

    turn(pages) {
        this.show(this.first + pages * GOALS_A_PAGE, GOALS_A_PAGE);
        this.list.querySelector("summary").focus();
    }

    // Opens the goal of that name, whatever the filters were.
    reveal(name) {
        const place = ASKED.findIndex((goal) => goal.name === name);
        if (place >= 0) {
            this.search.value = "";
            this.filter = FILTERS[0];
            document.querySelector(".filter input").checked = true;
            this.selected = ASKED;
            this.show(place - place % GOALS_A_PAGE, GOALS_A_PAGE);
            this.rowOf(ASKED[place]).unfold().firstElementChild.focus();
        }
    }

    // Paper has every selected goal, with those that do not hold opened. Gives a way back.
    layOutForPrint() {
        const first = this.first;
        const closed = this.selected.filter(needsAttention).slice(0, GOALS_OPENED_IN_PRINT)
            .map((goal) => this.rowOf(goal)).filter((row) => !row.open);
        closed.forEach((row) => row.unfold());
        this.show(0, Infinity);
        return () => {
            closed.forEach((row) => row.removeAttribute("open"));
            this.show(first, GOALS_A_PAGE);
        };
    }
}
