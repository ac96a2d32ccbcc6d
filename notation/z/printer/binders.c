/* Schemas, and the declarations that binders and their conditions came from. */
#include "notation/z/printer/printer.h"
#include "notation/z/translator/translate.h"

#include <string.h>

bool is_formal(const Term *variable)
{
    const Type *element = variable->type->kind == TYPE_POWER ? variable->type->parts[0] : NULL;
    return element && element->kind == TYPE_VARIABLE && element->name == variable->name;
}

size_t generic_count(const Symbol *symbol)
{
    size_t count = 0;
    while (count < symbol->parameters.count && is_formal(symbol->parameters.items[count])) {
        count++;
    }
    return count;
}

bool is_schema_symbol(const Symbol *symbol)
{
    return symbol->type->kind == TYPE_FORMULA && symbol->kind == SYMBOL_DEFINITION &&
           !g_str_has_prefix(symbol->name, TOOLKIT_PREFIX) && !strchr(symbol->name, '%');
}

static Terms components_of(const Symbol *schema)
{
    size_t generics = generic_count(schema);
    return (Terms){schema->parameters.items + generics, schema->parameters.count - generics};
}

/* The strokes that make `name` of `stem`, or NULL if none do. `name` may be NULL. */
static const char *decoration_of(const char *name, const char *stem)
{
    if (!name || !g_str_has_prefix(name, stem)) {
        return NULL;
    }
    size_t length = strlen(name);
    while (length > strlen(stem) && name_without_stroke(name, length) < length) {
        length = name_without_stroke(name, length);
    }
    return length == strlen(stem) ? name + length : NULL;
}

/* The one decoration that makes `names` of the schema's components, or NULL. */
static const char *common_decoration(Printer *printer, const Symbol *schema,
                                     const char *const *names)
{
    Terms components = components_of(schema);
    const char *common =
        components.count > 0 ? decoration_of(names[0], components.items[0]->name) : "";
    for (size_t i = 1; common && i < components.count; i++) {
        common =
            g_strcmp0(decoration_of(names[i], components.items[i]->name), common) ? NULL : common;
    }
    bool ambiguous =
        common && *common &&
        theory_symbol(printer->kernel, arena_concatenate(&printer->arena, schema->name, common));
    return ambiguous ? NULL : common;
}

static const char *const *shown_names(Printer *printer, Terms terms)
{
    const char **names = ARENA_NEW(&printer->arena, const char *, terms.count);
    for (size_t i = 0; i < terms.count; i++) {
        names[i] = shown_name(printer, terms.items[i]);
    }
    return names;
}

void put_reference(Printer *printer, const Term *call, const char *decoration)
{
    size_t generics = generic_count(call->symbol);
    put_name(printer, arena_concatenate(&printer->arena, call->symbol->name, decoration));
    for (size_t i = 0; i < generics; i++) {
        put_text(printer, i == 0 ? "[" : ", ");
        put_term(printer, call->operands[i], LEVEL_LOWEST, false);
    }
    put_text(printer, generics > 0 ? "]" : "");
}

/* S, S', S[new/old] or S[x := e] */
void put_schema_call(Printer *printer, const Term *call)
{
    Terms components = components_of(call->symbol);
    Terms values = {call->operands + call->count - components.count, components.count};
    const char *const *names = shown_names(printer, values);
    const char *decoration = common_decoration(printer, call->symbol, names);
    put_reference(printer, call, decoration ? decoration : "");
    bool first = true;
    for (size_t i = 0; !decoration && i < components.count; i++) {
        if (g_strcmp0(names[i], components.items[i]->name) == 0) {
            continue;
        }
        put_text(printer, first ? "[" : ", ");
        first = false;
        put_name(printer, names[i] ? names[i] : components.items[i]->name);
        put_text(printer, names[i] ? "/" : " := ");
        if (names[i]) {
            put_name(printer, components.items[i]->name);
        } else {
            put_term(printer, values.items[i], LEVEL_LOWEST, true);
        }
    }
    put_text(printer, first ? "" : "]");
}

static bool has_fields(const Symbol *schema, const Type *binding)
{
    Terms components = components_of(schema);
    bool same = binding->kind == TYPE_BINDING && components.count == binding->count;
    for (size_t i = 0; same && i < components.count; i++) {
        same = components.items[i]->name == binding->fields[i];
    }
    return same;
}

void put_binding(Printer *printer, const Term *binding, bool typed)
{
    const char *const *names = shown_names(printer, term_operands(binding));
    for (guint i = 0; i < printer->schemas->len; i++) {
        const Symbol *schema = g_ptr_array_index(printer->schemas, i);
        const char *decoration =
            has_fields(schema, binding->type) ? common_decoration(printer, schema, names) : NULL;
        if (decoration) {
            put_words(printer, "θ");
            put_name(printer, arena_concatenate(&printer->arena, schema->name, decoration));
            return;
        }
    }
    put_words(printer, "⦉");
    for (size_t i = 0; i < binding->count; i++) {
        put_text(printer, i > 0 ? ", " : "");
        put_name(printer, binding->type->fields[i]);
        put_text(printer, " == ");
        put_term(printer, binding->operands[i], LEVEL_LOWEST, typed);
    }
    put_words(printer, "⦊");
}

/* One variable's declaration, or an included schema. */
typedef struct {
    size_t first; /* its variables, by their places in the run */
    size_t count;
    const Term *condition; /* that it stands for; NULL for a whole type */
    const char *decoration;
} Item;

/* A run of binders of one kind, and the conditions under it. */
typedef struct {
    Terms binders;
    Terms conditions; /* those that no item stands for, once it is declared */
    bool is_plain;    /* its one variable is the member of a set, and so no schema's component */
    Item *items;
    size_t count;
} Run;

/* Whether a bound variable with an index from `low` up to `high` occurs. A term too large to show
 * is taken to have one. */
static bool mentions(const Printer *printer, const Term *term, size_t low, size_t high)
{
    if (term->loose <= low) {
        return false;
    }
    if (term->kind == TERM_BOUND || term->size > printer->allowance) {
        return term->kind != TERM_BOUND || term->index < high;
    }
    size_t shift = term_is_binder(term);
    for (size_t i = 0; i < term->count; i++) {
        if (mentions(printer, term->operands[i], low + shift, high + shift)) {
            return true;
        }
    }
    return false;
}

static bool is_variable(const Run *run, const Term *term, size_t place)
{
    return term->kind == TERM_BOUND && term->index + place + 1 == run->binders.count;
}

/* Takes every leading binder of `kind` into the run, and gives what is under them. */
static const Term *gather_binders(Printer *printer, Run *run, const Term *term, TermKind kind)
{
    for (; term->kind == kind; term = term->operands[0]) {
        ARENA_APPEND(&printer->arena, const Term *, run->binders.items, run->binders.count, term);
    }
    return term;
}

static void gather_conditions(Printer *printer, Run *run, const Term *formula)
{
    for (bool more = true; more; formula = more ? formula->operands[1] : formula) {
        more = formula->kind == TERM_AND;
        ARENA_APPEND(&printer->arena, const Term *, run->conditions.items, run->conditions.count,
                     more ? formula->operands[0] : formula);
    }
}

static const char *hint_of(Printer *printer, const Term *binder)
{
    const char *preferred = g_hash_table_lookup(printer->hints, binder);
    if (preferred) {
        return preferred;
    }
    size_t length = strcspn(binder->name, "%");
    return length > 0 ? arena_text(&printer->arena, binder->name, length) : "x";
}

static void push_name(Printer *printer, const char *hint)
{
    const char *name = hint;
    for (unsigned number = 1; g_hash_table_contains(printer->taken, name); number++) {
        g_autofree char *digits = g_strdup_printf("%u", number);
        name = subscripted(&printer->arena, strchr(hint, ' ') ? "op" : hint, digits);
    }
    g_hash_table_add(printer->taken, (char *)name);
    g_ptr_array_add(printer->bound, (char *)name);
}

static void pop_names(Printer *printer, size_t count)
{
    for (; count > 0; count--) {
        g_hash_table_remove(printer->taken,
                            g_ptr_array_steal_index(printer->bound, printer->bound->len - 1));
    }
}

/* Whether `call` is a schema whose components are the variables from `first` on. */
static bool includes_schema(const Printer *printer, const Run *run, const Term *call, size_t first)
{
    if (call->kind != TERM_CALL || !is_schema_symbol(call->symbol)) {
        return false;
    }
    size_t generics = generic_count(call->symbol);
    for (size_t i = 0; i < call->count; i++) {
        if (i < generics ? mentions(printer, call->operands[i], 0, run->binders.count)
                         : !is_variable(run, call->operands[i], first + i - generics)) {
            return false;
        }
    }
    return true;
}

/* Names the next variables as the components of the schema `call`, if those names are free. */
static bool declare_schema(Printer *printer, const Run *run, const Term *call, Item *item)
{
    Terms components = components_of(call->symbol);
    const char **names = ARENA_NEW(&printer->arena, const char *, components.count);
    for (size_t i = 0; i < components.count; i++) {
        names[i] = hint_of(printer, run->binders.items[item->first + i]);
    }
    const char *decoration = common_decoration(printer, call->symbol, names);
    decoration = decoration ? decoration : "";
    for (size_t i = 0; i < components.count; i++) {
        names[i] = arena_concatenate(&printer->arena, components.items[i]->name, decoration);
        if (g_hash_table_contains(printer->taken, names[i]) ||
            (i > 0 && strcmp(names[i - 1], names[i]) > 0)) {
            return false;
        }
    }
    for (size_t i = 0; i < components.count; i++) {
        push_name(printer, names[i]);
    }
    *item = (Item){item->first, components.count, call, decoration};
    return true;
}

static bool declares_member(const Printer *printer, const Run *run, const Term *formula,
                            size_t place)
{
    if ((formula->kind != TERM_MEMBER && formula->kind != TERM_FINITE) ||
        !is_variable(run, formula->operands[0], place)) {
        return false;
    }
    const Term *set = formula->operands[formula->count - 1];
    return formula->kind == TERM_FINITE ||
           (set->size <= printer->allowance && !is_whole_type(set) &&
            !mentions(printer, set, 0, run->binders.count));
}

/* Names the variables, and turns leading conditions into items, but for the last `reserved`. */
static void declare(Printer *printer, Run *run, size_t reserved)
{
    for (size_t place = 0; place < run->binders.count;) {
        const Term *next = run->conditions.count > reserved ? run->conditions.items[0] : NULL;
        Item item = {.first = place, .count = 1};
        bool included = next && !run->is_plain && includes_schema(printer, run, next, place);
        if (!included || !declare_schema(printer, run, next, &item)) {
            item.condition = next && declares_member(printer, run, next, place) ? next : NULL;
            push_name(printer, hint_of(printer, run->binders.items[place]));
        }
        if (item.condition) {
            run->conditions = (Terms){run->conditions.items + 1, run->conditions.count - 1};
        }
        ARENA_APPEND(&printer->arena, Item, run->items, run->count, item);
        place += item.count;
    }
}

static bool share_set(const Run *run, const Item *left, const Item *right)
{
    if (left->decoration || right->decoration ||
        run->binders.items[left->first]->bound != run->binders.items[right->first]->bound) {
        return false;
    }
    const Term *first = left->condition;
    const Term *second = right->condition;
    if (!first || !second || first->kind != second->kind) {
        return first == second;
    }
    return first->kind == TERM_FINITE || first->operands[1] == second->operands[1];
}

/* In a declaration, X ↔ Y means just what ℙ (X × Y) does. */
static void put_whole_type(Printer *printer, const Type *type)
{
    const Type *pair = type->kind == TYPE_POWER ? type->parts[0] : NULL;
    if (pair && pair->kind == TYPE_PRODUCT && pair->count == 2) {
        put_type(printer, pair->parts[0], LEVEL_CROSS);
        put_words(printer, " ↔ ");
        put_type(printer, pair->parts[1], LEVEL_CROSS);
    } else {
        put_type(printer, type, LEVEL_LOWEST);
    }
}

static void put_declarations(Printer *printer, const Run *run)
{
    for (size_t i = 0; i < run->count; i++) {
        const Item *item = &run->items[i];
        bool last = i + 1 == run->count;
        if (item->decoration) {
            put_reference(printer, item->condition, item->decoration);
            put_text(printer, last ? "" : "; ");
            continue;
        }
        const Type *type = run->binders.items[item->first]->bound;
        put_name(printer,
                 printer->bound->pdata[printer->bound->len - run->binders.count + item->first]);
        if (!last && share_set(run, item, item + 1)) {
            put_text(printer, ", ");
            continue;
        }
        put_text(printer, " : ");
        if (!item->condition) {
            put_whole_type(printer, type);
        } else if (item->condition->kind == TERM_FINITE) {
            put_words(printer, "𝔽 ");
            put_type(printer, type->parts[0], LEVEL_POSTFIX);
        } else {
            put_term(printer, item->condition->operands[1], LEVEL_EXPRESSION + 1, false);
        }
        put_text(printer, last ? "" : "; ");
    }
}

/* The conditions that are left, after `sign`. One by itself stands at `level`. */
static void put_conditions(Printer *printer, const Run *run, const char *sign, int level)
{
    for (size_t i = 0; i < run->conditions.count; i++) {
        const Term *condition = run->conditions.items[i];
        bool alone = run->conditions.count == 1 && condition->kind != TERM_AND;
        put_words(printer, i == 0 ? sign : " ∧ ");
        put_term(printer, condition, alone ? level : LEVEL_AND + 1, true);
    }
}

/* Whether `call` is a schema whose results are the run's variables, and whose other components
 * are in scope under their own names. */
static bool is_precondition(Printer *printer, const Run *run, const Term *call)
{
    if (call->kind != TERM_CALL || !is_schema_symbol(call->symbol) ||
        generic_count(call->symbol) > 0) {
        return false;
    }
    size_t own = run->binders.count;
    g_autoptr(GHashTable) hidden = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < call->count; i++) {
        const char *name = call->symbol->parameters.items[i]->name;
        const Term *operand = call->operands[i];
        if (operand->kind != TERM_BOUND || operand->index >= own + printer->bound->len) {
            return false;
        }
        bool is_result = g_str_has_suffix(name, "'") || g_str_has_suffix(name, "!");
        bool fits =
            operand->index < own
                ? is_result && g_hash_table_add(hidden, (void *)operand)
                : !is_result &&
                      strcmp(
                          name,
                          printer->bound->pdata[printer->bound->len + own - 1 - operand->index]) ==
                          0;
        if (!fits) {
            return false;
        }
    }
    return g_hash_table_size(hidden) == own;
}

static void put_quantifier(Printer *printer, const Term *term, int level)
{
    Run run = {0};
    const Term *body = gather_binders(printer, &run, term, term->kind);
    bool universal = term->kind == TERM_FORALL;
    if (!universal && printer->writes_pre && is_precondition(printer, &run, body)) {
        put_words(printer, "pre ");
        put_reference(printer, body, "");
        return;
    }
    if (!universal || body->kind == TERM_IMPLIES) {
        gather_conditions(printer, &run, universal ? body->operands[0] : body);
    }
    size_t guards = run.conditions.count;
    declare(printer, &run, !universal);
    bool opened = put_open(printer, LEVEL_LOWEST, level);
    put_words(printer, universal ? "∀ " : "∃ ");
    put_declarations(printer, &run);
    if (universal) {
        if (run.conditions.count < guards) {
            put_conditions(printer, &run, " | ", LEVEL_IFF);
            body = body->operands[1];
        }
        put_words(printer, " • ");
        put_term(printer, body, LEVEL_LOWEST, true);
    } else {
        put_conditions(printer, &run, " • ", LEVEL_LOWEST);
    }
    put_close(printer, opened);
    pop_names(printer, run.binders.count);
}

static bool is_item_value(const Run *run, const Item *item, const Term *term)
{
    if (!item->decoration) {
        return is_variable(run, term, item->first);
    }
    bool same = term->kind == TERM_TUPLE && has_fields(item->condition->symbol, term->type);
    for (size_t i = 0; same && i < item->count; i++) {
        same = is_variable(run, term->operands[i], item->first + i);
    }
    return same;
}

static bool is_characteristic(const Run *run, const Term *term)
{
    if (run->count == 1) {
        return is_item_value(run, &run->items[0], term);
    }
    bool same =
        term->kind == TERM_TUPLE && term->type->kind == TYPE_PRODUCT && term->count == run->count;
    for (size_t i = 0; same && i < run->count; i++) {
        same = is_item_value(run, &run->items[i], term->operands[i]);
    }
    return same;
}

/* For { z | ∃ D • C ∧ z = e }, fills the run with D and C, and gives e. Otherwise NULL. */
static const Term *gather_image(Printer *printer, Run *run, const Term *set)
{
    gather_conditions(printer, run, gather_binders(printer, run, set->operands[0], TERM_EXISTS));
    size_t own = run->binders.count;
    const Term *last = run->conditions.items[--run->conditions.count];
    if (own == 0 || last->kind != TERM_EQUAL || last->operands[0]->kind != TERM_BOUND ||
        last->operands[0]->index != own || mentions(printer, last->operands[1], own, own + 1)) {
        return NULL;
    }
    for (size_t i = 0; i < run->conditions.count; i++) {
        if (mentions(printer, run->conditions.items[i], own, own + 1)) {
            return NULL;
        }
    }
    return last->operands[1];
}

/* `opener` declarations | conditions • value, where `value` may be NULL. */
static void put_abstraction(Printer *printer, const Run *run, const char *opener, const Term *value,
                            bool typed)
{
    put_words(printer, opener);
    put_declarations(printer, run);
    put_conditions(printer, run, " | ", LEVEL_IFF);
    if (value) {
        put_words(printer, " • ");
        put_term(printer, value, LEVEL_EXPRESSION, typed);
    }
}

/* Whether the run and `member` are { S • θS }, which is just S. */
static bool is_schema_set(const Printer *printer, const Run *run, const Term *member)
{
    const Term *call = run->conditions.count == 1 ? run->conditions.items[0] : NULL;
    Item whole = {.count = run->binders.count, .condition = call, .decoration = ""};
    return call && includes_schema(printer, run, call, 0) &&
           components_of(call->symbol).count == whole.count && is_item_value(run, &whole, member);
}

/* Whether `set` is { z | S[x := z.x, …] }, which is S too. */
static bool is_schema_by_selection(const Printer *printer, const Term *set)
{
    const Term *call = set->operands[0];
    if (call->kind != TERM_CALL || !is_schema_symbol(call->symbol) ||
        !has_fields(call->symbol, set->bound)) {
        return false;
    }
    size_t generics = generic_count(call->symbol);
    for (size_t i = 0; i < call->count; i++) {
        const Term *operand = call->operands[i];
        bool selects = operand->kind == TERM_SELECT && operand->index + generics == i &&
                       operand->operands[0]->kind == TERM_BOUND && operand->operands[0]->index == 0;
        if (i < generics ? mentions(printer, operand, 0, 1) : !selects) {
            return false;
        }
    }
    return true;
}

/* The declared run as μ or a choice if `sign` says which, and otherwise as a set or a λ. */
static void put_declared(Printer *printer, const Run *run, const Term *member, const char *sign,
                         int level, bool typed)
{
    bool one_variable = run->count == 1 && !run->items[0].decoration;
    member = member && !one_variable && is_characteristic(run, member) ? NULL : member;
    if (sign) {
        put_text(printer, "(");
        put_abstraction(printer, run, sign, member, typed);
        put_text(printer, ")");
    } else if (member && term_is_pair(member) && is_characteristic(run, member->operands[0])) {
        bool opened = put_open(printer, LEVEL_EXPRESSION, level);
        put_abstraction(printer, run, "λ ", member->operands[1], typed);
        put_close(printer, opened);
    } else {
        put_abstraction(printer, run, "{", member, typed);
        put_words(printer, "}");
    }
}

static void put_comprehension(Printer *printer, const Term *set, const char *sign, int level,
                              bool typed)
{
    Run run = {0};
    const Term *member = set->kind == TERM_COMPREHENSION ? gather_image(printer, &run, set) : NULL;
    guint outside = printer->bound->len;
    bool is_schema = member && !sign && is_schema_set(printer, &run, member);
    size_t unshown = member ? 1 + (is_schema ? run.binders.count : 0) : 0;
    if (!member) {
        run = (Run){.binders = {&set, 1}, .is_plain = true};
        gather_conditions(printer, &run, set->operands[0]);
        is_schema = !sign && is_schema_by_selection(printer, set);
        unshown = is_schema;
    }

    /* Variables that are not shown: z, and all of a schema's. */
    for (size_t i = 0; i < unshown; i++) {
        g_ptr_array_add(printer->bound, "");
    }
    if (is_schema) {
        put_reference(printer, run.conditions.items[0], "");
    } else {
        declare(printer, &run, 0);
        put_declared(printer, &run, member, sign, level, typed);
    }
    pop_names(printer, printer->bound->len - outside);
}

void put_binder(Printer *printer, const Term *term, int level, bool typed)
{
    if (term->kind == TERM_FORALL || term->kind == TERM_EXISTS) {
        put_quantifier(printer, term, level);
    } else if (term->kind != TERM_THE) {
        put_comprehension(printer, term, term->kind == TERM_CHOICE ? "ε " : NULL, level, typed);
    } else if (term->operands[0]->kind == TERM_COMPREHENSION) {
        put_comprehension(printer, term->operands[0], "μ ", level, typed);
    } else {
        push_name(printer, "x");
        put_text(printer, "(");
        put_words(printer, "μ ");
        put_name(printer, printer->bound->pdata[printer->bound->len - 1]);
        pop_names(printer, 1);
        put_text(printer, " : ");
        put_term(printer, term->operands[0], LEVEL_EXPRESSION + 1, false);
        put_text(printer, ")");
    }
}
