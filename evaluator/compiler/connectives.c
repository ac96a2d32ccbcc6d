/* Compiles the connectives, which stop as soon as their truth is decided. */
#include "evaluator/compiler/compiler.h"

Register compile_formula(Compiler *compiler, const Term *formula, Use use)
{
    return use == USE_IN_ORDER && term_is_connective(formula)
               ? compile_once(compiler, formula, use, emit_connective)
               : compile_value(compiler, formula);
}

/* A conjunction in the making. Each part leaves for its end as soon as that is decided. */
typedef struct {
    Use use;
    Register truth;
    size_t scope;
    GArray *exits;
} Chain;

static void chain_add(Compiler *compiler, Chain *chain, const Term *formula, bool positive)
{
    for (; formula->kind == TERM_NOT; formula = formula->operands[0]) {
        positive = !positive;
    }
    size_t start = compiler->code->len;
    Instruction link = {
        .opcode = chain->exits->len == 0 ? OP_BEGIN : OP_CONJOIN,
        .is_negated = !positive,
        .left = compile_formula(compiler, formula, chain->use),
        .right = 1U << TRUTH_FALSE | (chain->use == USE_IN_ORDER ? 1U << TRUTH_UNSPECIFIED : 0),
    };
    size_t place = compiler->code->len;
    if (link.opcode == OP_BEGIN) {
        chain->truth = compiler->register_count++;
        chain->scope = compiler->trail->len;
    } else if (place > start && instruction_at(compiler, place - 1)->target == link.left) {
        instruction_at(compiler, place - 1)->skips[positive] = true;
    }
    link.target = chain->truth;
    emit_as_is(compiler, link);
    g_array_append_val(chain->exits, place);
}

/* P ∨ Q is ¬ (¬ P ∧ ¬ Q), and P ⇒ Q is ¬ (P ∧ ¬ Q). Only the outer edges of a tree of one
 * connective join the chain, so that a subterm which is shared is not unfolded. */
static Register emit_chain(Compiler *compiler, const Term *term, Use use)
{
    TermKind kind = term->kind;
    g_autoptr(GArray) exits = g_array_new(false, false, sizeof(size_t));
    g_autoptr(GPtrArray) lefts = g_ptr_array_new();
    Chain chain = {use, .exits = exits};
    const Term *left = term->operands[0];
    for (; left->kind == kind && kind != TERM_IMPLIES; left = left->operands[0]) {
        g_ptr_array_add(lefts, (void *)left->operands[1]);
    }
    g_ptr_array_add(lefts, (void *)left);
    for (guint index = lefts->len; index-- > 0;) {
        chain_add(compiler, &chain, lefts->pdata[index], kind != TERM_OR);
    }
    const Term *right = term->operands[1];
    for (; right->kind == kind; right = right->operands[1]) {
        chain_add(compiler, &chain, right->operands[0], kind != TERM_OR);
    }
    chain_add(compiler, &chain, right, kind == TERM_AND);
    for (guint index = 0; index < exits->len; index++) {
        land_jump(compiler, g_array_index(exits, size_t, index));
    }
    leave_scope(compiler, chain.scope);
    return kind == TERM_AND ? chain.truth : emit_binary(compiler, OP_NOT, chain.truth, 0);
}

Register emit_connective(Compiler *compiler, const Term *term, Use use)
{
    if (term->kind != TERM_NOT && term->kind != TERM_IFF) {
        return emit_chain(compiler, term, use);
    }
    Register left = compile_formula(compiler, term->operands[0], use);
    return term->kind == TERM_NOT ? emit_binary(compiler, OP_NOT, left, 0)
                                  : emit_binary(compiler, OP_IFF, left,
                                                compile_formula(compiler, term->operands[1], use));
}
