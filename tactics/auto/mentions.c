/* The solver knows nothing of most terms, so each that a fact mentions brings facts of its own. */
#include "tactics/auto/private.h"
#include "tactics/library.h"

/* A defined operator that the simplifier leaves, as it is not known by its members. */
static bool is_opaque_definition(const Term *term)
{
    return is_definition(term) && (term->type->kind != TYPE_POWER || !has_known_members(term));
}

/* Whether equal sets among the term's operands matter, and only congruence can show it. */
static bool compares_operands(const Term *term)
{
    switch (term->kind) {
    case TERM_SIZE:
    case TERM_FINITE:
    case TERM_CLOSURE:
    case TERM_ITERATE:
        return true;
    case TERM_CALL:
        return term->symbol->kind == SYMBOL_CONSTANT || is_opaque_definition(term);
    default:
        return false;
    }
}

static void record_uses(Normaliser *normaliser, const Term *operand, TermKind context)
{
    if (operand->type->kind == TYPE_POWER && !has_trait(normaliser, operand, TRAIT_UNIVERSAL)) {
        SetUse use = {operand, context == TERM_FINITE ? TERM_SIZE : context, normaliser->distance};
        g_array_append_val(normaliser->uses, use);
    }
    for (size_t i = 0; operand->kind == TERM_TUPLE && i < operand->count; i++) {
        record_uses(normaliser, operand->operands[i], context);
    }
}

static void record_term(Normaliser *normaliser, const Term *term);

static void record_operands(Normaliser *normaliser, const Term *term)
{
    bool constructs = term->kind == TERM_APPLY && term_is_constructor(term->operands[0]);
    for (size_t i = constructs ? 1 : 0; i < term->count; i++) {
        const Term *operand = term->operands[i];
        record_term(normaliser, operand);
        if (term->kind == TERM_MEMBER ? i == 0 : term->kind == TERM_APPLY && i == 1) {
            record_uses(normaliser, operand, TERM_MEMBER);
        } else if (compares_operands(term)) {
            record_uses(normaliser, operand, term->kind);
        }
    }
    if (term->kind == TERM_SIZE || term->kind == TERM_FINITE) {
        finite_types_explain(normaliser, term);
    }
}

/* What is inside a binder, a conditional or a Skolem term matters only if it occurs outside too. */
static void record_term(Normaliser *normaliser, const Term *term)
{
    if (term->kind == TERM_NUMBER ||
        !g_hash_table_add(normaliser->visited[CONSEQUENT], (gpointer)term)) {
        return;
    }
    if (!term_is_binder(term) && term->kind != TERM_IF && !is_local_call(term)) {
        record_operands(normaliser, term);
    }
    if (is_first_mention(normaliser, term, CONSEQUENT)) {
        Mention mention = {term, normaliser->distance};
        g_array_append_val(normaliser->mentions, mention);
        axioms_for_constant(normaliser, term);
    }
}

/* Whether an atom needs its definition on that side. Congruence does for an equation that we may
 * assume, unless the members of one side are known. */
static bool needs_definition(Literal literal)
{
    const Term *atom = literal.formula;
    if (atom->kind == TERM_CALL) {
        return atom->symbol->kind == SYMBOL_DEFINITION;
    }
    if (!is_set_equation(atom)) {
        return false;
    }
    return literal.side == ANTECEDENT || has_known_members(atom->operands[0]) ||
           has_known_members(atom->operands[1]);
}

static void record_literal(Normaliser *normaliser, Literal literal)
{
    const Term *formula = literal.formula;
    if (!g_hash_table_add(normaliser->visited[literal.side], (gpointer)formula)) {
        return;
    }
    Cases cases;
    if (connective_cases(literal, &cases)) {
        for (size_t i = 0; i < cases.count; i++) {
            for (size_t part = 0; part < cases.cases[i].count; part++) {
                record_literal(normaliser, cases.cases[i].items[part]);
            }
        }
        return;
    }
    if (!is_local_call(formula)) {
        record_operands(normaliser, formula);
    }
    if (needs_definition(literal)) {
        const Term *atom = schemas_generalise(normaliser, formula);
        if (atom && is_first_mention(normaliser, atom, literal.side)) {
            clauses_define(normaliser, rule_unfold(normaliser->kernel, atom), literal.side);
        }
    }
    axioms_for_constant(normaliser, formula);
}

void mentions_record(Normaliser *normaliser, Disjunct disjunct)
{
    if (!disjunct.settled) {
        record_literal(normaliser, disjunct.literal);
    } else if (disjunct.literal.formula->kind == TERM_EQUAL) {
        record_operands(normaliser, disjunct.literal.formula);
    }
}

static void explain_call(Normaliser *normaliser, const Term *call)
{
    if (term_is_constructor(call)) {
        free_types_explain_constructor(normaliser, call->symbol);
    } else if (!is_local_call(call) && is_opaque_definition(call)) {
        Library *library = normaliser->prover->library;
        bool left_to_laws = library && omit_if_narrow(normaliser) &&
                            library_facts(library, normaliser->kernel, TERMS(call)).count > 0;
        if (!left_to_laws) {
            clauses_assume(normaliser, rule_unfold(normaliser->kernel, call));
        }
    }
}

/* The one-point rule would turn n = 0 ⇒ (if n = 0 then a else b) = a into a fact about another
 * term, which gets another name. So such a fact is also stated as it stands. */
static void explain_conditional(Normaliser *normaliser, const Term *conditional)
{
    const Theorem *specified = rule_specify(normaliser->kernel, conditional);
    const Term *condition = conditional->operands[0];
    if (has_trait(normaliser, condition, TRAIT_UNIVERSAL) &&
        !has_trait(normaliser, condition, TRAIT_QUANTIFIER)) {
        facts_add(normaliser, specified);
    }
    clauses_assume(normaliser, specified);
}

void mentions_explain(Normaliser *normaliser, const Term *term)
{
    switch (term->kind) {
    case TERM_CALL:
        explain_call(normaliser, term);
        break;
    case TERM_APPLY:
    case TERM_THE:
        sets_explain_choice(normaliser, term);
        break;
    case TERM_IF:
        explain_conditional(normaliser, term);
        break;
    case TERM_CHOICE:
    case TERM_DIV:
    case TERM_MOD:
    case TERM_DIVIDE:
        clauses_assume(normaliser, rule_specify(normaliser->kernel, term));
        break;
    default:
        break;
    }
    if (term->type->kind == TYPE_GIVEN && term->type->free) {
        free_types_explain_value(normaliser, term);
    }
    if (term->type->kind == TYPE_POWER && has_known_members(term)) {
        Mention mention = {term, normaliser->distance};
        g_array_append_val(normaliser->sets, mention);
    }
}
