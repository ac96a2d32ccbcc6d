/* The parser's part for the ways in which tactics combine. Chains such as a ; b ; c are read by a
 * loop, so only nesting uses the stack. */
#include "notation/suggest.h"
#include "tactics/language/parser.h"
#include "tactics/language/primitives/primitive.h"

static const Tactic *parse_sequence(Parser *parser);

static Tactic *new_pair(Parser *parser, TacticKind kind, Place place, const Tactic *first,
                        const Tactic *second)
{
    Tactic *pair = new_tactic(parser, kind, place);
    pair->first = first;
    pair->second = second;
    return pair;
}

/* Records that `tactic`, unless that is NULL, is what has been read since `first`. */
static const Tactic *worded(const Parser *parser, const Token *first, const Tactic *tactic,
                            Wording wording)
{
    if (tactic) {
        wording.start = first->start;
        wording.length = (size_t)(parser->next[-1].end - first->start);
        ((Tactic *)tactic)->wording = wording;
    }
    return tactic;
}

/* A primitive that a prefix such as `try` stands for. */
static Tactic *new_implied(Parser *parser, const char *name, const Token *prefix)
{
    Tactic *use = new_tactic(parser, TACTIC_PRIMITIVE, prefix->place);
    use->primitive = primitive_find(name);
    use->label = prefix->text;
    return use;
}

static const Tactic *unknown_tactic(Parser *parser)
{
    const char *name = parser->next->text;
    Suggestion suggestion = suggestion_for(name);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    program_tactic_words(parser->program, words);
    for (guint i = 0; i < words->len; i++) {
        suggestion_consider(&suggestion, words->pdata[i]);
    }
    g_autofree char *advice = suggestion_advice(&suggestion);
    diagnostics_error(parser->diagnostics, parser->next->place, "unknown tactic '%s'%s", name,
                      advice);
    return NULL;
}

static const Tactic *wrong_arity(Parser *parser, const Definition *definition)
{
    size_t count = definition->parameter_count;
    diagnostics_error(parser->diagnostics, parser->next->place, "'%s' takes %zu argument%s%s",
                      definition->name, count, count == 1 ? "" : "s",
                      count == 0 ? "" : ", in parentheses");
    return NULL;
}

/* call = WORD [ "(" argument { "," argument } ")" ] */
static const Tactic *parse_call(Parser *parser, const Definition *definition)
{
    Tactic *call = new_tactic(parser, TACTIC_CALL, parser->next++->place);
    size_t count = definition->parameter_count;
    Argument *arguments = keep_in_program(parser, NULL, count, sizeof *arguments);
    call->definition = definition;
    call->arguments = (Arguments){arguments, count};
    for (size_t i = 0; i < count; i++) {
        if (!accept_token(parser, i == 0 ? "(" : ",")) {
            return wrong_arity(parser, definition);
        }
        if (!parse_argument(parser, definition->parameters[i].kind, &arguments[i])) {
            return NULL;
        }
    }
    if (next_is(parser, count == 0 ? "(" : ",")) {
        return wrong_arity(parser, definition);
    }
    return count == 0 || expect_token(parser, ")") ? call : NULL;
}

static const Tactic *parse_enclosed(Parser *parser, const char *closing)
{
    const Tactic *tactic = parse_tactic(parser);
    return tactic && expect_token(parser, closing) ? tactic : NULL;
}

/* atom = "(" tactic ")" | LOCAL | call | use */
static const Tactic *parse_atom(Parser *parser)
{
    if (accept_token(parser, "(")) {
        return parse_enclosed(parser, ")");
    }
    if (parser->next->kind != TOKEN_WORD) {
        report_expected(parser, "a tactic");
        return NULL;
    }
    const char *name = parser->next->text;
    const Parameter *local = find_local(parser, name);
    if (local && local->kind == KIND_TACTIC) {
        Tactic *tactic = new_tactic(parser, TACTIC_LOCAL, parser->next++->place);
        tactic->name = name;
        return tactic;
    }
    const Definition *definition = g_hash_table_lookup(parser->program->definitions, name);
    if (definition) {
        return parse_call(parser, definition);
    }
    const Primitive *primitive = primitive_find(name);
    if (!primitive && local) {
        report_expected(parser, "a tactic");
        return NULL;
    }
    return primitive ? parse_primitive(parser, primitive) : unknown_tactic(parser);
}

/* branching = atom { "{" tactic "}" } */
static const Tactic *parse_branching(Parser *parser)
{
    const Token *first = parser->next;
    const Tactic *atom =
        worded(parser, first, parse_atom(parser), (Wording){.is_atom = true, .is_step = true});
    if (!atom || !next_is(parser, "{")) {
        return atom;
    }
    Tactic *sequence = new_pair(parser, TACTIC_SEQUENCE, atom->place, atom, NULL);
    for (Tactic *last = sequence; next_is(parser, "{");) {
        Tactic *block = new_tactic(parser, TACTIC_BLOCK, parser->next++->place);
        block->first = parse_enclosed(parser, "}");
        if (!block->first) {
            return NULL;
        }
        last->second = block;
        last = block;
    }
    return worded(parser, first, sequence, (Wording){.is_step = true});
}

/* match = "match" match-place { "," match-place } "=>" sequence */
static const Tactic *parse_match(Parser *parser)
{
    const Token *first = parser->next++;
    guint outer_locals = parser->locals->len;
    const Tactic *whole = NULL;
    const Tactic **hole = &whole;
    do {
        Tactic *match = new_tactic(parser, TACTIC_MATCH, parser->next->place);
        if (!parse_match_place(parser, match)) {
            return NULL;
        }
        *hole = match;
        hole = &match->first;
    } while (accept_token(parser, ","));
    *hole = expect_token(parser, "=>") ? parse_sequence(parser) : NULL;
    g_array_set_size(parser->locals, outer_locals);
    return *hole ? worded(parser, first, whole, (Wording){0}) : NULL;
}

/* share = "within" number ( "%" | "steps" ) */
static Tactic *parse_share(Parser *parser, const Token *prefix)
{
    Tactic *share = new_tactic(parser, TACTIC_STEPS, prefix->place);
    if (!parse_argument(parser, KIND_NUMBER, &share->count)) {
        return NULL;
    }
    if (accept_token(parser, "%")) {
        share->kind = TACTIC_PERCENT;
    } else if (!accept_token(parser, "steps")) {
        report_expected(parser, "'%' or 'steps'");
        return NULL;
    }
    return share;
}

/* repetition = "repeat" [ number "times" ] */
static Tactic *parse_repetition(Parser *parser, const Token *prefix)
{
    const Tactic *skip = new_implied(parser, "skip", prefix);
    Tactic *repeat = new_pair(parser, TACTIC_REPEAT, prefix->place, NULL, skip);
    if (next_is_number(parser) &&
        !(parse_argument(parser, KIND_NUMBER, &repeat->count) && expect_token(parser, "times"))) {
        return NULL;
    }
    return repeat;
}

static const Tactic *new_failure(Parser *parser, const Token *prefix, const char *reason)
{
    Argument why = {.form = ARGUMENT_NAME, .text = reason};
    Tactic *fail = new_implied(parser, "fail", prefix);
    fail->arguments = (Arguments){keep_in_program(parser, &why, 1, sizeof why), 1};
    return fail;
}

/* The word is not reserved: no call of a tactic named `outcome` is followed by a number. */
static bool accept_outcome(Parser *parser)
{
    const Token *word = parser->next;
    if (accept_token(parser, "outcome") && next_is_number(parser)) {
        return true;
    }
    parser->next = word;
    return false;
}

/* selection = "outcome" number "of" */
static Tactic *parse_selection(Parser *parser, const Token *prefix)
{
    const Tactic *fail = new_failure(parser, prefix, "there is no outcome of that number");
    Tactic *selection = new_pair(parser, TACTIC_OUTCOME, prefix->place, NULL, fail);
    return parse_argument(parser, KIND_NUMBER, &selection->count) && expect_token(parser, "of")
               ? selection
               : NULL;
}

static const Tactic *parse_step(Parser *parser);

/* step = ( "once" | "try" | "solve" | selection | repetition | share ) step
 *      | match | branching */
static const Tactic *parse_prefixed(Parser *parser)
{
    const Token *prefix = parser->next;
    Tactic *tactic = NULL;
    if (accept_token(parser, "once")) {
        tactic = new_tactic(parser, TACTIC_ONCE, prefix->place);
    } else if (accept_token(parser, "try")) {
        const Tactic *skip = new_implied(parser, "skip", prefix);
        tactic = new_pair(parser, TACTIC_ELSE, prefix->place, NULL, skip);
    } else if (accept_token(parser, "solve")) {
        const Tactic *fail = new_failure(parser, prefix, "'solve' leaves a subgoal unproved");
        tactic = new_pair(parser, TACTIC_SEQUENCE, prefix->place, NULL, fail);
    } else if (accept_outcome(parser)) {
        tactic = parse_selection(parser, prefix);
    } else if (accept_token(parser, "repeat")) {
        tactic = parse_repetition(parser, prefix);
    } else if (accept_token(parser, "within")) {
        tactic = parse_share(parser, prefix);
    } else {
        return next_is(parser, "match") ? parse_match(parser) : parse_branching(parser);
    }
    if (!tactic) {
        return NULL;
    }
    tactic->first = parse_step(parser);
    return tactic->first ? worded(parser, prefix, tactic,
                                  (Wording){.is_step = tactic->first->wording.is_step})
                         : NULL;
}

static const Tactic *parse_step(Parser *parser)
{
    if (parser->nesting == SCRIPT_MAX_NESTING) {
        diagnostics_error(parser->diagnostics, parser->next->place,
                          "tactics may nest at most %d deep", SCRIPT_MAX_NESTING);
        return NULL;
    }
    parser->nesting++;
    const Tactic *tactic = parse_prefixed(parser);
    parser->nesting--;
    return tactic;
}

/* Operands joined by `mark`, nested to the right. */
static const Tactic *parse_chain(Parser *parser, const char *mark, TacticKind kind,
                                 const Tactic *(*parse_operand)(Parser *))
{
    const Token *first = parser->next;
    const Tactic *whole = parse_operand(parser);
    const Tactic **last = &whole;
    while (*last && accept_token(parser, mark)) {
        Tactic *pair = new_pair(parser, kind, (*last)->place, *last, parse_operand(parser));
        *last = pair;
        last = &pair->second;
    }
    if (!*last || last == &whole) {
        return *last;
    }
    return worded(parser, first, whole, (Wording){0});
}

/* sequence = step { ";" step } */
static const Tactic *parse_sequence(Parser *parser)
{
    return parse_chain(parser, ";", TACTIC_SEQUENCE, parse_step);
}

/* fallback = sequence { "else" sequence } */
static const Tactic *parse_fallback(Parser *parser)
{
    return parse_chain(parser, "else", TACTIC_ELSE, parse_sequence);
}

/* tactic = fallback { "|" fallback } */
const Tactic *parse_tactic(Parser *parser)
{
    return parse_chain(parser, "|", TACTIC_CHOICE, parse_fallback);
}
