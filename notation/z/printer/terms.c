/* Terms that bind nothing. */
#include "machine/terms.h"
#include "notation/z/printer/printer.h"

#include <string.h>

/* An operand, and whether its place fixes its type. */
typedef struct {
    const Term *term;
    bool typed;
} Operand;

/* Toolkit operators have no more operands than this. */
enum { MAX_OPERANDS = 2 };

/* The words of the kernel's operators, as toolkit symbols' names have them. */
static const char *const operator_words[TERM_KIND_COUNT] = {
    [TERM_LESS] = "<",        [TERM_LESS_EQUAL] = "≤",
    [TERM_GREATER] = ">",     [TERM_GREATER_EQUAL] = "≥",
    [TERM_ADD] = "+",         [TERM_SUBTRACT] = "-",
    [TERM_MULTIPLY] = "*",    [TERM_NEGATE] = "-",
    [TERM_DIV] = "div",       [TERM_MOD] = "mod",
    [TERM_DIVIDE] = "/",      [TERM_TO_REAL] = "toReal",
    [TERM_RANGE] = "..",      [TERM_FINITE_SUBSETS] = "𝔽",
    [TERM_SEQUENCES] = "seq", [TERM_ITERATE] = "iterate",
    [TERM_CLOSURE] = "⁺",     [TERM_SIZE] = "#",
};

const char *shown_name(Printer *printer, const Term *term)
{
    if (term->kind == TERM_VARIABLE) {
        const char *shown = g_hash_table_lookup(printer->fresh, term->name);
        return shown ? shown : term->name;
    }
    if (term->kind == TERM_BOUND && term->index < printer->bound->len) {
        return g_ptr_array_index(printer->bound, printer->bound->len - 1 - term->index);
    }
    bool constant = term->kind == TERM_CALL && term->count == 0 &&
                    !g_str_has_prefix(term->symbol->name, TOOLKIT_PREFIX);
    return constant ? term->symbol->name : NULL;
}

static void put_integer(Printer *printer, mpz_srcptr value, size_t decimals)
{
    g_autofree char *text = g_malloc(mpz_sizeinbase(value, 10) + 2);
    g_autoptr(GString) digits = g_string_new(mpz_get_str(text, 10, value));
    size_t sign = mpz_sgn(value) < 0;
    if (decimals > 0) {
        g_autofree char *zeros =
            g_strnfill(decimals + 1 - MIN(decimals + 1, digits->len - sign), '0');
        g_string_insert(digits, (gssize)sign, zeros);
        g_string_insert_c(digits, (gssize)(digits->len - decimals), '.');
    }
    put_text(printer, digits->str);
}

/* A decimal if it has a short one, and otherwise a fraction. */
static void put_number(Printer *printer, const Term *term, int level, bool typed)
{
    enum { MAX_DECIMALS = 20 };
    mpq_srcptr value = term->number;
    size_t decimals = term->type->kind == TYPE_REAL && !typed;
    mpz_t scaled;
    mpz_init_set(scaled, mpq_numref(value));
    mpz_mul_ui(scaled, scaled, decimals > 0 ? 10 : 1);
    for (; decimals <= MAX_DECIMALS && !mpz_divisible_p(scaled, mpq_denref(value)); decimals++) {
        mpz_mul_ui(scaled, scaled, 10);
    }
    bool fraction = decimals > MAX_DECIMALS;
    int own = fraction ? LEVEL_OF_PRIORITY(4) : mpq_sgn(value) < 0 ? LEVEL_PREFIX : LEVEL_ATOM;
    bool opened = put_open(printer, own, level);
    if (fraction) {
        put_integer(printer, mpq_numref(value), 0);
        put_text(printer, "/");
        put_integer(printer, mpq_denref(value), 0);
    } else {
        mpz_divexact(scaled, scaled, mpq_denref(value));
        put_integer(printer, scaled, decimals);
    }
    put_close(printer, opened);
    mpz_clear(scaled);
}

/* The level at which the operand that starts `piece` stands in its operator's template. */
static int operand_level(const Operator *form, const char *piece, const char *rest)
{
    if (piece != form->name && *rest) {
        return LEVEL_LOWEST;
    }
    if (form->level == LEVEL_RELATION) {
        return LEVEL_EXPRESSION + 1;
    }
    if (form->level == LEVEL_EXPRESSION || form->level >= LEVEL_PREFIX) {
        return form->level == LEVEL_EXPRESSION && *rest == '\0' ? LEVEL_APPLICATION : LEVEL_POSTFIX;
    }
    return form->level + ((piece == form->name) == form->to_the_right);
}

static void put_template(Printer *printer, const Operator *form, const Operand *operands, int level,
                         bool standard)
{
    bool opened = put_open(printer, form->level, level);
    bool tight = standard && (form->level == LEVEL_POSTFIX || strcmp(form->name, "- _") == 0);
    for (const char *rest = form->name; *rest;) {
        const char *piece = rest;
        size_t length = template_next(&rest);
        if (template_at_slot(piece)) {
            put_term(printer, operands->term, operand_level(form, piece, rest), operands->typed);
            operands++;
        } else if (standard) {
            put_words(printer, arena_text(&printer->arena, piece, length));
        } else {
            put_name_piece(printer, piece, length);
        }
        put_text(printer, *rest && !tight ? " " : "");
    }
    put_close(printer, opened);
}

/* After a function: `f x`, `f(x + 1)` or `f(x, y)`. The dialects differ over `f R∼`. */
static void put_argument(Printer *printer, const Term *argument, bool typed)
{
    size_t gap = printer->out->len;
    put_gap(printer);
    put_term(printer, argument, argument->kind == TERM_SELECT ? LEVEL_POSTFIX : LEVEL_ATOM, typed);
    if (printer->out->str[gap + 1] == '(') {
        g_string_erase(printer->out, (gssize)gap, 1);
    }
}

/* A standard operator or function, by its words. */
static void put_standard(Printer *printer, const char *words, const Operand *operands, size_t count,
                         int level)
{
    const Operator *form = standard_operator(words, count);
    if (form) {
        put_template(printer, form, operands, level, true);
        return;
    }
    bool opened = put_open(printer, count > 0 ? LEVEL_APPLICATION : LEVEL_ATOM, level);
    if (standard_latex(words, strlen(words))) {
        put_words(printer, words);
    } else {
        put_name(printer, words);
    }
    if (count == 1) {
        put_argument(printer, operands[0].term, operands[0].typed);
    }
    for (size_t i = 0; count > 1 && i < count; i++) {
        put_text(printer, i == 0 ? "(" : ", ");
        put_term(printer, operands[i].term, LEVEL_LOWEST, operands[i].typed);
    }
    put_text(printer, count > 1 ? ")" : "");
    put_close(printer, opened);
}

/* Two operands whose types fix each other. An integer next to a real loses its embedding. */
static void link_operands(const Term *term, bool typed, Operand operands[2])
{
    size_t anchor = anchor_of(term_operands(term));
    for (size_t i = 0; i < 2; i++) {
        operands[i] = (Operand){term->operands[i], typed || i != anchor};
    }
    for (size_t i = 2; i-- > 0 && term->kind != TERM_MEMBER;) {
        if (embedding_is_implied(term->operands[i])) {
            operands[i].term = term->operands[i]->operands[0];
            if (term->kind != TERM_DIVIDE) {
                operands[1 - i].typed = false;
                return;
            }
        }
    }
}

static void put_primitive(Printer *printer, const Term *term, int level, bool typed)
{
    const Term *first = term->operands[0];
    bool fixed = term->kind == TERM_DIVIDE || first->type->kind == TYPE_INTEGER ||
                 (typed && term->type->kind != TYPE_FORMULA && term->kind != TERM_SIZE);
    Operand operands[MAX_OPERANDS] = {{first, fixed}, {term->operands[term->count - 1], true}};
    if (term->count == 2 && term->kind != TERM_ITERATE) {
        link_operands(term, fixed, operands);
    }

    /* -3 and 1/3 would be numerals. */
    if (term->kind == TERM_NEGATE && first->kind == TERM_NUMBER) {
        bool opened = put_open(printer, LEVEL_PREFIX, level);
        put_text(printer, "-(");
        put_term(printer, first, LEVEL_LOWEST, fixed);
        put_text(printer, ")");
        put_close(printer, opened);
        return;
    }
    if (term->kind == TERM_DIVIDE && first->kind == TERM_NUMBER &&
        term->operands[1]->kind == TERM_NUMBER) {
        operands[0].typed = false;
    }
    put_standard(printer, operator_words[term->kind], operands, term->count, level);
}

/* A user's operator, whose precedence is not known here, so that it is always in brackets among
 * others. False unless `name` is an operator's with a slot for each of `terms`. */
static bool put_user_operator(Printer *printer, const char *name, Terms terms, int own, int level,
                              bool typed)
{
    size_t slots = 0;
    for (const char *rest = name; *rest; template_next(&rest)) {
        slots += template_at_slot(rest);
    }
    if (slots != terms.count || slots == 0 || !strchr(name, ' ')) {
        return false;
    }
    Operand *operands = ARENA_NEW(&printer->arena, Operand, slots);
    for (size_t i = 0; i < slots; i++) {
        operands[i] = (Operand){terms.items[i], typed};
    }
    put_template(printer, &(Operator){.name = name, .level = own}, operands, level, false);
    return true;
}

/* The same for the use of `function` on a tuple. */
static bool put_operator_use(Printer *printer, const Term *function, const Term *argument, int own,
                             int level)
{
    const char *name = shown_name(printer, function);
    bool implicit = !name && function->kind == TERM_CALL && function->count > 0 &&
                    generic_count(function->symbol) == function->count;
    for (size_t i = 0; implicit && i < function->count; i++) {
        implicit = term_is_carrier(function->operands[i]);
    }
    name = implicit ? function->symbol->name : name;
    if (!name) {
        return false;
    }
    bool is_tuple = argument->kind == TERM_TUPLE && argument->type->kind == TYPE_PRODUCT;
    return is_tuple &&
           put_user_operator(printer, name, term_operands(argument), own, level, !implicit);
}

static void put_relation(Printer *printer, const Term *term, bool negated, int level)
{
    static const Operator forms[2][2] = {
        {{.name = "_ = _", .level = LEVEL_RELATION}, {.name = "_ ≠ _", .level = LEVEL_RELATION}},
        {{.name = "_ ∈ _", .level = LEVEL_RELATION}, {.name = "_ ∉ _", .level = LEVEL_RELATION}},
    };
    const Term *member = term->operands[0];

    /* A pair whose first part is a tuple may belong to an infix function instead. */
    if (term->kind == TERM_MEMBER && !negated && member->kind == TERM_TUPLE && member->count == 2 &&
        member->operands[0]->type->kind != TYPE_PRODUCT &&
        put_operator_use(printer, term->operands[1], member, LEVEL_RELATION, level)) {
        return;
    }
    Operand operands[2];
    link_operands(term, false, operands);
    put_template(printer, &forms[term->kind == TERM_MEMBER][negated], operands, level, true);
}

static void put_connective(Printer *printer, const Term *term, const char *sign, int own, int level)
{
    bool to_the_right = term->kind != TERM_IFF;
    bool opened = put_open(printer, own, level);
    put_term(printer, term->operands[0], own + to_the_right, true);
    put_words(printer, sign);
    put_term(printer, term->operands[1], own + !to_the_right, true);
    put_close(printer, opened);
}

static void put_negation(Printer *printer, const Term *formula, int level)
{
    if (formula->kind == TERM_EQUAL || formula->kind == TERM_MEMBER) {
        put_relation(printer, formula, true, level);
        return;
    }
    bool opened = put_open(printer, LEVEL_NOT, level);
    put_words(printer, "¬ ");
    put_term(printer, formula, LEVEL_NOT, true);
    put_close(printer, opened);
}

static void put_list(Printer *printer, const char *opener, Terms terms, const char *closer,
                     bool typed)
{
    put_words(printer, opener);
    for (size_t i = 0; i < terms.count; i++) {
        put_text(printer, i > 0 ? ", " : "");
        put_term(printer, terms.items[i], LEVEL_LOWEST, typed);
    }
    put_words(printer, closer);
}

/* The members of a set, or the items of a sequence. */
static void put_members(Printer *printer, const Term *display, bool items, bool typed)
{
    size_t anchor = typed ? display->count : anchor_of(term_operands(display));
    for (size_t i = 0; i < display->count; i++) {
        const Term *member = display->operands[i];
        put_text(printer, i > 0 ? ", " : "");
        if (printer->allowance == 0) {
            put_words(printer, "…");
            return;
        }
        if (!items && term_is_pair(member)) {
            Operand parts[] = {{member->operands[0], i != anchor},
                               {member->operands[1], i != anchor}};
            put_standard(printer, "↦", parts, 2, LEVEL_LOWEST);
        } else {
            put_term(printer, items ? member->operands[1] : member, LEVEL_LOWEST, i != anchor);
        }
    }
}

static void put_display(Printer *printer, const Term *term, bool typed)
{
    if (term->count == 0) {
        put_words(printer, "∅");
        if (!typed) {
            put_text(printer, "[");
            put_type(printer, term->type->parts[0], LEVEL_LOWEST);
            put_text(printer, "]");
        }
        return;
    }
    bool items = term_is_sequence_display(term);

    /* { S } would be a comprehension, if S is a schema. */
    const Term *only = term->count == 1 ? term->operands[0] : NULL;
    bool guarded = only && only->kind == TERM_COMPREHENSION && only->bound->kind == TYPE_BINDING;
    put_words(printer, items ? "⟨" : "{");
    put_text(printer, guarded ? "(" : "");
    put_members(printer, term, items, typed);
    put_close(printer, guarded);
    put_words(printer, items ? "⟩" : "}");
}

static void put_product(Printer *printer, const Term *term, int level, bool typed)
{
    const char *const *fields = term->type->parts[0]->fields;
    bool named = term->type->parts[0]->kind == TYPE_BINDING;
    bool opened = put_open(printer, named ? LEVEL_ATOM : LEVEL_CROSS, level);
    put_text(printer, named ? "[" : "");
    for (size_t i = 0; i < term->count; i++) {
        put_words(printer, i == 0 ? "" : named ? "; " : " × ");
        if (named) {
            put_name(printer, fields[i]);
            put_text(printer, " : ");
        }
        put_term(printer, term->operands[i], named ? LEVEL_GENERIC : LEVEL_CROSS + 1,
                 typed && !named);
    }
    put_text(printer, named ? "]" : "");
    put_close(printer, opened);
}

bool is_bag_display(const Term *call)
{
    return strcmp(call->symbol->name, TOOLKIT_PREFIX "items") == 0 && call->count == 1 &&
           term_is_sequence_display(call->operands[0]);
}

static void put_toolkit_call(Printer *printer, const Term *call, int level, bool typed)
{
    const char *words = call->symbol->name + strlen(TOOLKIT_PREFIX);
    if (is_bag_display(call)) {
        put_words(printer, "⟦");
        put_members(printer, call->operands[0], true, typed);
        put_words(printer, "⟧");
        return;
    }
    unsigned fixed = typed_operands(call, typed);
    Operand operands[MAX_OPERANDS] = {0};
    for (size_t i = 0; i < call->count; i++) {
        operands[i] = (Operand){call->operands[i], fixed >> i & 1};
    }
    put_standard(printer, words, operands, call->count, level);
}

static void put_call(Printer *printer, const Term *call, int level, bool typed)
{
    const Symbol *symbol = call->symbol;
    size_t generics = generic_count(symbol);
    Terms operands = term_operands(call);
    if (g_str_has_prefix(symbol->name, TOOLKIT_PREFIX) && call->count <= MAX_OPERANDS) {
        put_toolkit_call(printer, call, level, typed);
    } else if (is_schema_symbol(symbol)) {
        put_schema_call(printer, call);
    } else if (generics < call->count) {
        bool opened = put_open(printer, LEVEL_APPLICATION, level);
        put_name(printer, symbol->name);
        put_list(printer, "(", operands, ")", true);
        put_close(printer, opened);
    } else if (symbol->kind != SYMBOL_DEFINITION ||
               !put_user_operator(printer, symbol->name, operands, LEVEL_EXPRESSION, level,
                                  false)) {
        put_reference(printer, call, "");
    }
}

static void put_application(Printer *printer, const Term *term, int level)
{
    if (!put_operator_use(printer, term->operands[0], term->operands[1], LEVEL_EXPRESSION, level)) {
        bool opened = put_open(printer, LEVEL_APPLICATION, level);
        put_term(printer, term->operands[0], LEVEL_APPLICATION, false);
        put_argument(printer, term->operands[1], true);
        put_close(printer, opened);
    }
}

static void put_selection(Printer *printer, const Term *term)
{
    const Type *tuple = term->operands[0]->type;
    put_term(printer, term->operands[0], LEVEL_POSTFIX, false);
    put_text(printer, ".");
    if (tuple->kind == TYPE_BINDING) {
        put_name(printer, tuple->fields[term->index]);
    } else {
        g_string_append_printf(printer->out, "%zu", term->index + 1);
    }
}

static void put_conditional(Printer *printer, const Term *term, int level, bool typed)
{
    size_t anchor = 1 + anchor_of((Terms){term->operands + 1, 2});
    bool opened = put_open(printer, LEVEL_EXPRESSION, level);
    put_words(printer, "if ");
    put_term(printer, term->operands[0], LEVEL_IFF, true);
    put_words(printer, " then ");
    put_term(printer, term->operands[1], LEVEL_EXPRESSION + 1, typed || anchor != 1);
    put_words(printer, " else ");
    put_term(printer, term->operands[2], LEVEL_EXPRESSION, typed || anchor != 2);
    put_close(printer, opened);
}

/* ACCT1, or ACCT₁ where that could mean something else. */
static void put_element(Printer *printer, const Term *term, int level)
{
    const char *set = term->type->name;
    const Term *index = term->operands[0];
    if (index->kind != TERM_NUMBER || mpq_sgn(index->number) <= 0 ||
        !mpz_fits_sint_p(mpq_numref(index->number))) {
        bool opened = put_open(printer, LEVEL_APPLICATION, level);
        put_text(printer, "element[");
        put_name(printer, set);
        put_text(printer, "]");
        put_argument(printer, index, true);
        put_close(printer, opened);
        return;
    }
    g_autofree char *digits = g_strdup_printf("%ld", mpz_get_si(mpq_numref(index->number)));
    const char *name = arena_concatenate(&printer->arena, set, digits);
    size_t length = strlen(set);
    if (length == 0 || !g_ascii_isalpha(set[length - 1]) || theory_symbol(printer->kernel, name) ||
        theory_type(printer->kernel, name) || g_hash_table_contains(printer->taken, name)) {
        name = subscripted(&printer->arena, set, digits);
    }
    put_name(printer, name);
}

static void put_finiteness(Printer *printer, const Term *set, int level)
{
    bool opened = put_open(printer, LEVEL_RELATION, level);
    put_term(printer, set, LEVEL_EXPRESSION + 1, true);
    put_words(printer, " ∈ 𝔽 ");
    put_type(printer, set->type->parts[0], LEVEL_POSTFIX);
    put_close(printer, opened);
}

static void put_formula(Printer *printer, const Term *term, int level)
{
    switch (term->kind) {
    case TERM_NOT:
        put_negation(printer, term->operands[0], level);
        break;
    case TERM_AND:
        put_connective(printer, term, " ∧ ", LEVEL_AND, level);
        break;
    case TERM_OR:
        put_connective(printer, term, " ∨ ", LEVEL_OR, level);
        break;
    case TERM_IMPLIES:
        put_connective(printer, term, " ⇒ ", LEVEL_IMPLIES, level);
        break;
    case TERM_IFF:
        put_connective(printer, term, " ⇔ ", LEVEL_IFF, level);
        break;
    case TERM_EQUAL:
    case TERM_MEMBER:
        put_relation(printer, term, false, level);
        break;
    case TERM_FINITE:
        put_finiteness(printer, term->operands[0], level);
        break;
    default:
        put_text(printer, term->kind == TERM_TRUE ? "true" : "false");
    }
}

static void put_compound(Printer *printer, const Term *term, int level, bool typed)
{
    static const Operator power = {.name = "ℙ _", .level = LEVEL_PREFIX};
    switch (term->kind) {
    case TERM_BOUND:
        g_string_append_printf(printer->out, "bound%zu", term->index - printer->bound->len);
        break;
    case TERM_NUMBER:
        put_number(printer, term, level, typed);
        break;
    case TERM_CALL:
        put_call(printer, term, level, typed);
        break;
    case TERM_FORALL:
    case TERM_EXISTS:
    case TERM_COMPREHENSION:
    case TERM_CHOICE:
    case TERM_THE:
        put_binder(printer, term, level, typed);
        break;
    case TERM_IF:
        put_conditional(printer, term, level, typed);
        break;
    case TERM_TUPLE:
        if (term->type->kind == TYPE_BINDING) {
            put_binding(printer, term, typed);
        } else {
            put_list(printer, "(", term_operands(term), ")", typed);
        }
        break;
    case TERM_SELECT:
        put_selection(printer, term);
        break;
    case TERM_CARRIER:
        put_type(printer, term->type->parts[0], level);
        break;
    case TERM_DISPLAY:
        put_display(printer, term, typed);
        break;
    case TERM_POWER:
        put_template(printer, &power, &(Operand){term->operands[0], typed}, level, true);
        break;
    case TERM_PRODUCT:
        put_product(printer, term, level, typed);
        break;
    case TERM_APPLY:
        put_application(printer, term, level);
        break;
    case TERM_ELEMENT:
        put_element(printer, term, level);
        break;
    default:
        put_formula(printer, term, level);
    }
}

void put_term(Printer *printer, const Term *term, int level, bool typed)
{
    if (printer->allowance == 0) {
        put_words(printer, "…");
        return;
    }
    printer->allowance--;
    const char *name = shown_name(printer, term);
    if (name) {
        put_name(printer, name);
    } else if (operator_words[term->kind]) {
        put_primitive(printer, term, level, typed);
    } else {
        put_compound(printer, term, level, typed);
    }
}
