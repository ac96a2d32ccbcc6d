/* Syntax trees of predicates and expressions as text.
 *
 * Tools for B disagree on some priorities, and readers forget them, so different operators of one
 * priority are always kept apart by brackets. Arithmetic is the exception. */
#include "notation/b/printer/print.h"

#include <string.h>

static void put(GString *out, const char *text)
{
    g_string_append(out, text);
}

static void put_enclosed(GString *out, const BNode *node, bool bracketed)
{
    put(out, bracketed ? "(" : "");
    b_print_formula(out, node);
    put(out, bracketed ? ")" : "");
}

static void put_list(GString *out, const char *opener, const BNode *list, const char *closer)
{
    put(out, opener);
    for (size_t i = 0; i < list->operands.count; i++) {
        put(out, i > 0 ? ", " : "");
        b_print_formula(out, b_operand(list, i));
    }
    put(out, closer);
}

static bool is_connective(BKind kind)
{
    return kind == B_AND || kind == B_OR || kind == B_IMPLIES || kind == B_IFF;
}

/* These two have brackets of their own, as their signs also join substitutions. */
static bool brackets_itself(BKind kind)
{
    return kind == B_COMPOSITION || kind == B_PARALLEL_PRODUCT;
}

static bool is_open_infix(const BNode *node)
{
    return (node->kind >= B_PLUS && node->kind <= B_DROP && !brackets_itself(node->kind)) ||
           (node->kind >= B_EQUAL && node->kind <= B_GREATER_EQUAL) || is_connective(node->kind);
}

static bool is_primary(const BNode *node)
{
    return !is_open_infix(node) && node->kind != B_NEGATE;
}

static bool needs_brackets(BKind parent, const BNode *operand, size_t index)
{
    BKind own = operand->kind;
    if (!is_open_infix(operand)) {
        return own == B_NEGATE && parent == B_POWER;
    }
    if (is_connective(parent)) {
        bool is_junction = own == B_AND || own == B_OR;
        return parent == B_IFF || (is_connective(own) && !(parent == B_IMPLIES && is_junction));
    }
    if (b_kind_priority(own) != b_kind_priority(parent)) {
        return b_kind_priority(own) < b_kind_priority(parent);
    }
    bool is_arithmetic = parent >= B_PLUS && parent <= B_MOD;
    bool is_space = parent >= B_RELATIONS && parent <= B_TOTAL_BIJECTIONS;
    return index > 0 || parent == B_POWER || is_space || (own != parent && !is_arithmetic);
}

void b_print_lines(GString *out, const BNode *predicate, int indent)
{
    bool is_list = predicate->kind == B_AND;
    for (size_t i = 0; i < (is_list ? predicate->operands.count : 1); i++) {
        const BNode *line = is_list ? b_operand(predicate, i) : predicate;
        g_string_append_printf(out, "%s%*s", i > 0 ? " &\n" : "", indent, "");
        put_enclosed(out, line, is_list && needs_brackets(B_AND, line, i));
    }
}

static void put_infix(GString *out, const BNode *node)
{
    bool tight = node->kind == B_INTERVAL && !is_open_infix(b_operand(node, 0)) &&
                 !is_open_infix(b_operand(node, 1));
    put(out, brackets_itself(node->kind) ? "(" : "");
    for (size_t i = 0; i < node->operands.count; i++) {
        if (i > 0) {
            g_string_append_printf(out, tight ? "%s" : " %s ", b_kind_text(node->kind));
        }
        put_enclosed(out, b_operand(node, i), needs_brackets(node->kind, b_operand(node, i), i));
    }
    put(out, brackets_itself(node->kind) ? ")" : "");
}

static void put_string(GString *out, const char *value)
{
    static const char plain[] = "\"\\\n\r\t";
    static const char escaped[] = "\"\\nrt";
    put(out, "\"");
    for (const char *at = value; *at; at++) {
        const char *special = strchr(plain, *at);
        put(out, special ? "\\" : "");
        g_string_append_c(out, special ? escaped[special - plain] : *at);
    }
    put(out, "\"");
}

/* !x.(P), %(x, y).(P | E) or SIGMA(x).(P | E) */
static void put_binder(GString *out, const BNode *node)
{
    const char *sign = b_kind_text(node->kind);
    bool bare = b_operand(node, 0)->operands.count == 1 && !g_ascii_isalpha(*sign);
    put(out, sign);
    put_list(out, bare ? "" : "(", b_operand(node, 0), bare ? ".(" : ").(");
    for (size_t i = 1; i < node->operands.count; i++) {
        put(out, i > 1 ? " | " : "");
        b_print_formula(out, b_operand(node, i));
    }
    put(out, ")");
}

/* -3 is a numeral, and -(3) is not. */
static void put_negative(GString *out, const BNode *operand)
{
    put(out, "-");
    put_enclosed(out, operand,
                 operand->kind == B_NUMBER ? operand->bracketed : !is_primary(operand));
}

static void put_arguments(GString *out, const BNode *argument)
{
    if (argument->kind == B_PAIR) {
        put_arguments(out, b_operand(argument, 0));
        put(out, ", ");
        argument = b_operand(argument, 1);
    }
    b_print_formula(out, argument);
}

static void put_postfix(GString *out, const BNode *node)
{
    const BNode *head = b_operand(node, 0);
    bool is_primed = head->kind == B_NAME && g_str_has_suffix(head->text, "'");
    put_enclosed(out, head, !is_primary(head) || (is_primed && node->kind == B_SELECT));
    if (node->kind == B_APPLY) {
        put(out, "(");
        put_arguments(out, b_operand(node, 1));
        put(out, ")");
    } else if (node->kind == B_IMAGE) {
        put(out, "[");
        b_print_formula(out, b_operand(node, 1));
        put(out, "]");
    } else {
        put(out, node->kind == B_SELECT ? "'" : "~");
        put(out, node->kind == B_SELECT ? node->text : "");
    }
}

/* Each operand after its word, and then `closer`. */
static void put_phrases(GString *out, const BNode *node, Names words, const char *closer)
{
    for (size_t i = 0; i < words.count; i++) {
        put(out, words.items[i]);
        b_print_formula(out, b_operand(node, i));
    }
    put(out, closer);
}

static void put_let(GString *out, const BNode *node)
{
    const BNode *names = b_operand(node, 0);
    put_list(out, "LET ", names, " BE ");
    for (size_t i = 0; i < names->operands.count; i++) {
        const BNode *value = b_operand(b_operand(node, 1), i);
        g_string_append_printf(out, "%s%s = ", i > 0 ? " & " : "", b_operand(names, i)->text);
        put_enclosed(out, value, needs_brackets(B_EQUAL, value, 1));
    }
    put(out, " IN ");
    b_print_formula(out, b_operand(node, 2));
    put(out, " END");
}

static void put_operator(GString *out, const BNode *node)
{
    if (is_open_infix(node) || brackets_itself(node->kind)) {
        put_infix(out, node);
        return;
    }
    put(out, b_kind_text(node->kind));
    if (node->operands.count > 0) {
        put_list(out, "(", node, ")");
    }
}

static void put_compound(GString *out, const BNode *node)
{
    switch (node->kind) {
    case B_FORALL:
    case B_EXISTS:
    case B_LAMBDA:
    case B_SIGMA:
    case B_PI:
    case B_QUANTIFIED_UNION:
    case B_QUANTIFIED_INTERSECTION:
        put_binder(out, node);
        break;
    case B_APPLY:
    case B_IMAGE:
    case B_INVERSE:
    case B_SELECT:
        put_postfix(out, node);
        break;
    case B_NEGATE:
        put_negative(out, b_operand(node, 0));
        break;
    case B_COMPREHENSION:
        put_phrases(out, node, NAMES("{", " | "), "}");
        break;
    case B_CONDITIONAL:
        put_phrases(out, node, NAMES("IF ", " THEN ", " ELSE "), " END");
        break;
    case B_LET:
        put_let(out, node);
        break;
    default:
        put_operator(out, node);
    }
}

void b_print_formula(GString *out, const BNode *formula)
{
    switch (formula->kind) {
    case B_ERROR:
        put(out, "...");
        break;
    case B_NAME:
    case B_NUMBER:
    case B_BEFORE:
        put(out, formula->text);
        put(out, formula->kind == B_BEFORE ? "$0" : "");
        break;
    case B_STRING:
        put_string(out, formula->text);
        break;
    case B_FIELD:
        put(out, formula->text);
        put_phrases(out, formula, NAMES(" : "), "");
        break;
    case B_LIST:
        put_list(out, "", formula, "");
        break;
    case B_SET:
        put_list(out, "{", formula, "}");
        break;
    case B_SEQUENCE:
        put_list(out, "[", formula, "]");
        break;
    default:
        put_compound(out, formula);
    }
}
