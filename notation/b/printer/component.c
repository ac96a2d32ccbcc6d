/* Syntax trees of substitutions and whole components as text. */
#include "notation/b/printer/print.h"

enum { INDENT = 2, LINE_WIDTH = 100 };

typedef struct {
    GString *out;
    int depth;
} Layout;

static Layout deeper(Layout layout)
{
    return (Layout){layout.out, layout.depth + 1};
}

static void put(Layout layout, const char *text)
{
    g_string_append(layout.out, text);
}

static void put_line(Layout layout, const char *text)
{
    g_string_append_printf(layout.out, "\n%*s%s", layout.depth * INDENT, "", text);
}

static void put_between(Layout layout, const char *before, const BNode *formula, const char *after)
{
    put(layout, before);
    b_print_formula(layout.out, formula);
    put(layout, after);
}

/* A conjunct to a line. */
static void put_conjuncts(Layout layout, const BNode *predicate)
{
    put(layout, "\n");
    b_print_lines(layout.out, predicate, layout.depth * INDENT);
}

/* A predicate and the keyword after it, on the present line if they are short. */
static void put_condition(Layout layout, const BNode *predicate, const char *keyword)
{
    size_t start = layout.out->len;
    put_between(layout, " ", predicate, " ");
    put(layout, keyword);
    if (layout.out->len - start + (size_t)(layout.depth * INDENT) + sizeof "INVARIANT" >
        LINE_WIDTH) {
        g_string_truncate(layout.out, start);
        put_conjuncts(deeper(layout), predicate);
        put_line(layout, keyword);
    }
}

/* Substitutions. Each starts a line. */

static void put_substitution(Layout layout, const BNode *node);

static bool is_chain(const BNode *node)
{
    return node->kind == B_DO_SEQUENCE || node->kind == B_DO_PARALLEL;
}

static void put_block(Layout layout, const BNode *node)
{
    put_line(layout, "BEGIN");
    put_substitution(deeper(layout), node);
    put_line(layout, "END");
}

static void put_chain(Layout layout, const BNode *node)
{
    for (size_t i = 0; i < node->operands.count; i++) {
        put(layout, i == 0 ? "" : node->kind == B_DO_SEQUENCE ? ";" : " ||");
        (is_chain(b_operand(node, i)) ? put_block : put_substitution)(layout, b_operand(node, i));
    }
}

/* outputs <-- name(inputs) */
static void put_signature(Layout layout, const BNode *node)
{
    put_line(layout, "");
    if (b_operand(node, 0)->operands.count > 0) {
        put_between(layout, "", b_operand(node, 0), " <-- ");
    }
    put(layout, node->text);
    if (b_operand(node, 1)->operands.count > 0) {
        put_between(layout, "(", b_operand(node, 1), ")");
    }
}

/* The operands from `start` on, after the keyword `first` and then each after `next`. */
static void put_branches(Layout layout, const BNode *node, size_t start, const char *first,
                         const char *next)
{
    for (size_t i = start; i < node->operands.count; i++) {
        const BNode *branch = b_operand(node, i);
        put_line(layout, branch->kind == B_OTHERWISE ? "ELSE" : i == start ? first : next);
        if (branch->kind == B_BRANCH) {
            put_condition(layout, b_operand(branch, 0), "THEN");
        }
        bool is_wrapped = branch->kind == B_BRANCH || branch->kind == B_OTHERWISE;
        put_substitution(deeper(layout),
                         is_wrapped ? b_operand(branch, branch->operands.count - 1) : branch);
    }
    put_line(layout, "END");
}

static void put_case(Layout layout, const BNode *node)
{
    put_line(layout, "CASE");
    put_between(layout, " ", b_operand(node, 0), " OF");
    put_branches(deeper(layout), node, 1, "EITHER", "OR");
    put_line(layout, "END");
}

/* PRE, ASSERT, ANY, LET and VAR. */
static void put_scope(Layout layout, const BNode *node)
{
    size_t count = node->operands.count;
    put_line(layout, b_kind_text(node->kind));
    if (node->kind == B_DO_VAR) {
        put_between(layout, " ", b_operand(node, 0), " IN");
    } else {
        if (node->kind == B_DO_ANY || node->kind == B_DO_LET) {
            put_between(layout, " ", b_operand(node, 0), node->kind == B_DO_ANY ? " WHERE" : " BE");
        }
        put_condition(layout, b_operand(node, count - 2), node->kind == B_DO_LET ? "IN" : "THEN");
    }
    put_substitution(deeper(layout), b_operand(node, count - 1));
    put_line(layout, "END");
}

static void put_loop(Layout layout, const BNode *node)
{
    put_line(layout, "WHILE");
    put_condition(layout, b_operand(node, 0), "DO");
    put_substitution(deeper(layout), b_operand(node, 1));
    put_line(layout, "INVARIANT");
    put_conjuncts(deeper(layout), b_operand(node, 2));
    put_line(layout, "VARIANT");
    put_conjuncts(deeper(layout), b_operand(node, 3));
    put_line(layout, "END");
}

static void put_becomes(Layout layout, const BNode *node, const char *sign, const char *closer)
{
    put_line(layout, "");
    put_between(layout, "", b_operand(node, 0), sign);
    put_between(layout, "", b_operand(node, 1), closer);
}

static void put_substitution(Layout layout, const BNode *node)
{
    switch (node->kind) {
    case B_DO_SKIP:
        put_line(layout, "skip");
        break;
    case B_DO_ASSIGN:
    case B_DO_ELEMENT:
        put_becomes(layout, node, node->kind == B_DO_ASSIGN ? " := " : " :: ", "");
        break;
    case B_DO_SUCH:
        put_becomes(layout, node, " : (", ")");
        break;
    case B_DO_CALL:
        put_signature(layout, node);
        break;
    case B_DO_SEQUENCE:
    case B_DO_PARALLEL:
        put_chain(layout, node);
        break;
    case B_DO_CHOICE:
        put_branches(layout, node, 0, "CHOICE", "OR");
        break;
    case B_DO_IF:
        put_branches(layout, node, 0, "IF", "ELSIF");
        break;
    case B_DO_SELECT:
        put_branches(layout, node, 0, "SELECT", "WHEN");
        break;
    case B_DO_CASE:
        put_case(layout, node);
        break;
    case B_DO_WHILE:
        put_loop(layout, node);
        break;
    default:
        put_scope(layout, node);
    }
}

/* Clauses. */

static void put_item(Layout layout, const BNode *item, BClause clause)
{
    if (item->kind == B_OPERATION) {
        const BNode *body = b_operand(item, 2);
        put_signature(layout, item);
        put(layout, " =");
        (is_chain(body) ? put_block : put_substitution)(deeper(layout), body);
        return;
    }
    if (clause == B_CLAUSE_ASSERTIONS) {
        put_conjuncts(layout, item);
        return;
    }
    put_line(layout, item->text);
    if (item->operands.count == 0) {
        return;
    }
    const BNode *operands = &(BNode){.kind = B_LIST, .operands = item->operands};
    if (item->kind == B_VALUATION) {
        put_between(layout, clause == B_CLAUSE_DEFINITIONS ? " == " : " = ", operands, "");
    } else if (item->kind == B_DECLARED_SET) {
        put_between(layout, " = {", operands, "}");
    } else {
        put_between(layout, "(", operands, ")");
    }
}

static void put_clause(Layout layout, BClause clause, const BNode *node)
{
    put_line(layout, b_clause_text(clause));
    if (clause == B_CLAUSE_INITIALISATION) {
        put_substitution(deeper(layout), node);
        return;
    }
    if (node->kind != B_LIST) {
        put_conjuncts(deeper(layout), node);
        return;
    }
    bool has_commas = clause >= B_CLAUSE_REFINES && clause <= B_CLAUSE_ABSTRACT_VARIABLES;
    for (size_t i = 0; i < node->operands.count; i++) {
        const BNode *item = b_operand(node, i);
        put(layout, i == 0 ? "" : has_commas ? "," : item->kind == B_OPERATION ? ";\n" : ";");
        put_item(deeper(layout), item, clause);
    }
}

void b_print_component(GString *out, const BComponent *component)
{
    static const char *const headings[] = {
        [B_MACHINE] = "MACHINE",
        [B_REFINEMENT] = "REFINEMENT",
        [B_IMPLEMENTATION] = "IMPLEMENTATION",
    };
    static const BClause order[B_CLAUSE_COUNT] = {
        B_CLAUSE_REFINES,
        B_CLAUSE_CONSTRAINTS,
        B_CLAUSE_DEFINITIONS,
        B_CLAUSE_SEES,
        B_CLAUSE_USES,
        B_CLAUSE_INCLUDES,
        B_CLAUSE_EXTENDS,
        B_CLAUSE_IMPORTS,
        B_CLAUSE_PROMOTES,
        B_CLAUSE_SETS,
        B_CLAUSE_CONCRETE_CONSTANTS,
        B_CLAUSE_ABSTRACT_CONSTANTS,
        B_CLAUSE_PROPERTIES,
        B_CLAUSE_VALUES,
        B_CLAUSE_CONCRETE_VARIABLES,
        B_CLAUSE_ABSTRACT_VARIABLES,
        B_CLAUSE_INVARIANT,
        B_CLAUSE_ASSERTIONS,
        B_CLAUSE_INITIALISATION,
        B_CLAUSE_LOCAL_OPERATIONS,
        B_CLAUSE_OPERATIONS,
    };
    Layout layout = {out, 0};
    g_string_append_printf(out, "%s %s", headings[component->kind], component->name);
    if (component->parameters.count > 0) {
        put_between(layout, "(", &(BNode){.kind = B_LIST, .operands = component->parameters}, ")");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        const BNode *clause = component->clauses[order[i]];
        if (clause && (clause->kind != B_LIST || clause->operands.count > 0)) {
            put_clause(layout, order[i], clause);
        }
    }
    put(layout, "\nEND\n");
}
