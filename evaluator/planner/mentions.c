/* Which of the watched variables and constants each term depends on. */
#include "evaluator/plan_private.h"

struct Mentions {
    Evaluator *evaluator;
    GHashTable *sets; /* a term or a symbol to an mpz_ptr, or to `none` */
    GPtrArray *owned;
    GHashTable *constants; /* a watched constant's symbol to its call */
    mpz_t none;
};

static void free_set(void *set)
{
    mpz_clear(set);
    g_free(set);
}

static mpz_ptr new_set(Mentions *mentions)
{
    mpz_ptr set = g_malloc(sizeof(mpz_t));
    mpz_init(set);
    g_ptr_array_add(mentions->owned, set);
    return set;
}

Mentions *mentions_new(Evaluator *evaluator, Terms watched)
{
    Mentions *mentions = g_new(Mentions, 1);
    *mentions = (Mentions){
        .evaluator = evaluator,
        .sets = g_hash_table_new(NULL, NULL),
        .owned = g_ptr_array_new_with_free_func(free_set),
        .constants = g_hash_table_new(NULL, NULL),
    };
    mpz_init(mentions->none);
    for (size_t place = 0; place < watched.count; place++) {
        const Term *term = watched.items[place];
        if (!term) {
            continue; /* an input that memo.h uses as a register */
        }
        mpz_ptr set = new_set(mentions);
        mpz_setbit(set, place);
        g_hash_table_insert(mentions->sets, (void *)term, set);
        if (term->kind == TERM_CALL) {
            g_hash_table_insert(mentions->constants, (void *)term->symbol, (void *)term);
        }
    }
    return mentions;
}

void mentions_free(Mentions *mentions)
{
    g_hash_table_unref(mentions->sets);
    g_hash_table_unref(mentions->constants);
    g_ptr_array_unref(mentions->owned);
    mpz_clear(mentions->none);
    g_free(mentions);
}

static mpz_srcptr unite(Mentions *mentions, mpz_srcptr left, mpz_srcptr right)
{
    if (mpz_sgn(left) == 0 || mpz_sgn(right) == 0 || left == right) {
        return mpz_sgn(left) == 0 ? right : left;
    }
    mpz_ptr both = new_set(mentions);
    mpz_ior(both, left, right);
    return both;
}

/* The watched constants that `terms` reach. Sets `specified` if they reach another constant. */
static mpz_srcptr constants_reached(Mentions *mentions, Terms terms, bool *specified)
{
    mpz_srcptr set = mentions->none;
    Reach reach = theory_reach(mentions->evaluator->kernel, terms);
    for (size_t index = 0; index < reach.symbol_count; index++) {
        const Term *call = g_hash_table_lookup(mentions->constants, reach.symbols[index]);
        if (call) {
            set = unite(mentions, set, g_hash_table_lookup(mentions->sets, call));
        } else if (reach.symbols[index]->kind == SYMBOL_CONSTANT) {
            *specified = true;
        }
    }
    return set;
}

/* What a symbol depends on through its definition, its domain, or the equations. */
static mpz_srcptr mentions_of_symbol(Mentions *mentions, const Symbol *symbol)
{
    mpz_srcptr set = g_hash_table_lookup(mentions->sets, symbol);
    if (set) {
        return set;
    }
    const Term *meaning = symbol->body ? symbol->body : symbol->domain;
    bool specified = symbol->kind == SYMBOL_CONSTANT;
    set = meaning ? constants_reached(mentions, TERMS(meaning), &specified) : mentions->none;
    if (specified) {
        Terms equations = mentions->evaluator->specifications;
        set = unite(mentions, set, constants_reached(mentions, equations, &specified));
    }
    g_hash_table_insert(mentions->sets, (void *)symbol, (void *)set);
    return set;
}

mpz_srcptr mentions_of(Mentions *mentions, const Term *term)
{
    bool watches_constants = g_hash_table_size(mentions->constants) > 0;
    if (term->variables == 0 && !watches_constants) {
        return mentions->none;
    }
    mpz_srcptr set = g_hash_table_lookup(mentions->sets, term);
    if (set) {
        return set;
    }
    set = term->kind == TERM_CALL && watches_constants ? mentions_of_symbol(mentions, term->symbol)
                                                       : mentions->none;
    for (size_t index = 0; index < term->count; index++) {
        set = unite(mentions, set, mentions_of(mentions, term->operands[index]));
    }
    g_hash_table_insert(mentions->sets, (void *)term, (void *)set);
    return set;
}
