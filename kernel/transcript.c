#include "kernel/transcript.h"

#include "kernel/reader_private.h"

static void *malformed(Kernel *kernel)
{
    return kernel_refuse(kernel, "the line is malformed", NULL);
}

static bool has_keyword(const Line *line, const char *keyword)
{
    return line->keyword[0] == keyword[0] && strcmp(line->keyword, keyword) == 0;
}

static bool is(const Line *line, const char *keyword, const char *shape)
{
    return has_keyword(line, keyword) && step_has_shape(&line->arguments, shape);
}

static size_t index_of(const Line *line)
{
    char *end = NULL;
    size_t index = line->number ? strtoul(line->number, &end, 10) : 0;
    return end && !*end ? index : SIZE_MAX;
}

static const Type *read_type(Kernel *kernel, const Line *line)
{
    const char *const *names = line->arguments.names.items;
    Types parts = line->arguments.types;
    if (is(line, "integer", "") || is(line, "real", "")) {
        return is(line, "real", "") ? kernel->real : kernel->integer;
    }
    if (is(line, "given", "n")) {
        const Type *known = theory_type(kernel, names[0]);
        return known ? known : theory_declare_type(kernel, names[0]);
    }
    if (is(line, "variable", "n")) {
        return type_variable(kernel, names[0]);
    }
    if (is(line, "power", "y") || is(line, "product", "y y y*")) {
        return parts.count == 1 ? type_power(kernel, parts.items[0]) : type_product(kernel, parts);
    }
    if (is(line, "binding", "n* y*")) {
        return type_binding(kernel, line->arguments.names, parts);
    }
    return is(line, "formula", "") ? kernel->formula : malformed(kernel);
}

static const Term *read_number(Kernel *kernel, const Type *type, const char *digits)
{
    mpq_t value;
    mpq_init(value);
    bool valid = strlen(digits) < NUMBER_MAX_BITS && mpq_set_str(value, digits, 10) == 0;
    const Term *number = valid ? term_number(kernel, type, value) : malformed(kernel);
    mpq_clear(value);
    return number;
}

static const Term *read_term(Kernel *kernel, const Line *line)
{
    TermKind kind = 0;
    while (kind < TERM_ELEMENT && !has_keyword(line, term_kind_name(kind))) {
        kind++;
    }
    const char *const *names = line->arguments.names.items;
    const Type *type = line->arguments.types.count > 0 ? line->arguments.types.items[0] : NULL;
    Terms terms = line->arguments.terms;
    if (is(line, "variable", "n y")) {
        return term_variable(kernel, names[0], type);
    }
    if (is(line, "bound", "y")) {
        return term_bound(kernel, index_of(line), type);
    }
    if (is(line, "number", "y") && line->number) {
        return read_number(kernel, type, line->number);
    }
    if (is(line, "select", "t")) {
        return term_select(kernel, terms.items[0], index_of(line));
    }
    if (is(line, "call", "n y* t*")) {
        const Symbol *symbol = theory_symbol(kernel, names[0]);
        require(kernel, symbol, "expected a declared symbol", NULL);
        return term_call(kernel, symbol, type, terms);
    }
    if (is(line, term_kind_name(kind), "n y t")) {
        return term_binder(kernel, kind, names[0], type, terms.items[0]);
    }
    return is(line, term_kind_name(kind), "y* t*") ? term_make(kernel, kind, type, terms)
                                                   : malformed(kernel);
}

static Terms take(Terms *terms, size_t count)
{
    Terms first = {terms->items, count};
    *terms = count ? (Terms){terms->items + count, terms->count - count} : *terms;
    return first;
}

/* model TYPE… SIZE… COUNT CONSTANT… VALUE… CHOICE… */
static const Model *read_model(Kernel *kernel, const Line *line)
{
    Fixings fixings = {.types = line->arguments.types};
    Terms rest = line->arguments.terms;
    size_t count = index_of(line);
    if (!is(line, "model", "y* t*") || count > rest.count ||
        fixings.types.count + 2 * count > rest.count) {
        return malformed(kernel);
    }
    fixings.sizes = take(&rest, fixings.types.count);
    fixings.constants = take(&rest, count);
    fixings.values = take(&rest, count);
    fixings.choices = rest;
    return model_new(kernel, fixings);
}

static const Theorem *read_step(Kernel *kernel, const Line *line)
{
    Step step = line->arguments;
    for (step.rule = 0; step.rule <= RULE_TRUST; step.rule++) {
        if (has_keyword(line, rule_name(step.rule))) {
            return step_replay(kernel, &step);
        }
    }
    return kernel_refuse(kernel, "there is no such rule", NULL);
}

static bool read_labelled(Reader *reader, const Line *line)
{
    Kernel *kernel = reader->kernel;
    switch (line->label) {
    case 'y':
        APPEND(kernel, reader->types, read_type(kernel, line));
        return reader->types.items[reader->types.count - 1];
    case 't':
        APPEND(kernel, reader->terms, read_term(kernel, line));
        return reader->terms.items[reader->terms.count - 1];
    case 'm':
        APPEND(kernel, reader->models, read_model(kernel, line));
        return reader->models.items[reader->models.count - 1];
    default:
        APPEND(kernel, reader->theorems,
               line->label == 'p' ? read_step(kernel, line) : malformed(kernel));
        return reader->theorems.items[reader->theorems.count - 1];
    }
}

/* constant NAME TYPE PARAMETER…  or  definition NAME PARAMETER… BODY */
static bool read_symbol(Kernel *kernel, const char *name, Types types, Terms parameters)
{
    const Term *body = types.count == 0 ? parameters.items[--parameters.count] : NULL;
    const Type *type = body ? body->type : types.items[0];
    const Symbol *known = theory_symbol(kernel, name);
    if (!known) {
        return body ? theory_define(kernel, name, parameters, body)
                    : theory_declare(kernel, name, parameters, type);
    }
    bool same = known->kind != SYMBOL_CONSTRUCTOR && known->body == body && known->type == type;
    same = same && terms_equal(known->parameters, parameters);
    return require(kernel, same, "the name is already declared otherwise", NULL);
}

/* free TYPE, then each constructor's name and its domain, or `true` if it has none */
static bool read_free_type(Kernel *kernel, const Type *type, Names names, Terms domains)
{
    Branch *branches = kernel_allocate(kernel, names.count, sizeof *branches);
    bool same = type->free && type->free->count == names.count;
    for (size_t i = 0; i < names.count; i++) {
        const Term *domain = domains.items[i]->kind == TERM_TRUE ? NULL : domains.items[i];
        branches[i] = (Branch){kernel_name(kernel, names.items[i]), domain};
        const Symbol *known = same ? type->free->constructors[i] : NULL;
        same = known && known->name == branches[i].name && known->domain == domain;
    }
    return same || theory_define_type(kernel, type, branches, names.count);
}

/* lemma NAME FORMULA COUNT AXIOM… SOLVER… */
static bool read_lemma(Kernel *kernel, Names names, const Term *formula, size_t count)
{
    Axioms assumes = {0};
    for (size_t i = 1; i <= count; i++) {
        APPEND(kernel, assumes, theory_axiom(kernel, names.items[i]));
        if (!assumes.items[i - 1]) {
            return kernel_refuse(kernel, "the theory has no such axiom", NULL);
        }
    }
    Names trusts = {names.items + 1 + count, names.count - 1 - count};
    return theory_add_lemma(kernel, names.items[0], formula, assumes, trusts);
}

/* Reads up to the first line that defines and declares nothing, and leaves that in `line`. */
static bool read_body(Reader *reader, const char *header, Line *line)
{
    Kernel *kernel = reader->kernel;
    bool valid = reader_line(reader, line) && is(line, header, "");
    valid = require(kernel, valid, "this is not a zetac transcript", NULL) &&
            require(kernel, index_of(line) == TRANSCRIPT_VERSION, "the version is unknown", NULL);
    while (valid && reader_line(reader, line)) {
        Names names = line->arguments.names;
        Terms terms = line->arguments.terms;
        if (line->label) {
            valid = read_labelled(reader, line);
        } else if (is(line, "constant", "n y t*") || is(line, "definition", "n t t*")) {
            valid = read_symbol(kernel, names.items[0], line->arguments.types, terms);
        } else if (is(line, "free", "y n* t*") && names.count == terms.count) {
            valid = read_free_type(kernel, line->arguments.types.items[0], names, terms);
        } else if (is(line, "axiom", "n t")) {
            valid = theory_add_axiom(kernel, names.items[0], terms.items[0]);
        } else if (is(line, "lemma", "t n*") && index_of(line) < names.count) {
            valid = read_lemma(kernel, names, terms.items[0], index_of(line));
        } else {
            return true;
        }
    }
    return false;
}

static bool read_expected(Reader *reader, Line *line, const char *keyword, const char *shape)
{
    return reader_line(reader, line) && (is(line, keyword, shape) || malformed(reader->kernel));
}

/* KEYWORD [MODEL] THEOREM AXIOM-PROOF… */
static Evidence read_evidence(Reader *reader, const char *keyword, const char *shape)
{
    Line line;
    if (!read_expected(reader, &line, keyword, shape)) {
        return (Evidence){0};
    }
    Theorems proofs = line.arguments.premises;
    return (Evidence){line.arguments.model, proofs.items[0], {proofs.items + 1, proofs.count - 1}};
}

/* VERDICT NAME VARIABLE… GOAL WITNESS…, and then its evidence */
static const Verdict *read_verdict(Reader *reader, const Line *line)
{
    Kernel *kernel = reader->kernel;
    Terms witness = line->arguments.terms;
    bool refuted = is(line, "refuted", "n n* t t*");
    if (is(line, "proved", "n n* t")) {
        return verdict_proved(kernel, witness.items[0],
                              read_evidence(reader, "proof", "p").theorem);
    }
    if (!refuted && !is(line, "undefined", "n n* t t*")) {
        return malformed(kernel);
    }
    const Term *goal = take(&witness, 1).items[0];
    Evidence falsifying = read_evidence(reader, "falsified", "m p p*");
    if (refuted || !falsifying.theorem) {
        return verdict_refuted(kernel, goal, witness, falsifying);
    }
    Evidence verifying = read_evidence(reader, "verified", "m p p*");
    return verdict_undefined(kernel, goal, witness, falsifying, verifying);
}

static bool read_end(Reader *reader)
{
    Line line;
    return read_expected(reader, &line, "end", "") &&
           require(reader->kernel, reader_at_end(reader), "text follows the end", NULL);
}

const Transcript *transcript_read(Kernel *kernel, const char *text, size_t length, size_t *line)
{
    Reader reader = reader_new(kernel, text, length);
    Line last;
    bool valid = read_body(&reader, "zetac-transcript", &last);
    const Verdict *verdict = valid ? read_verdict(&reader, &last) : NULL;
    valid = verdict && read_end(&reader);
    *line = reader.line;
    if (!valid) {
        return NULL;
    }
    Names names = last.arguments.names;
    Transcript transcript = {names.items[0], {names.items + 1, names.count - 1}, verdict};
    return kernel_copy(kernel, &transcript, 1, sizeof transcript);
}

const Terms *transcript_read_terms(Kernel *kernel, const char *text, size_t length)
{
    Reader reader = reader_new(kernel, text, length);
    Line last;
    bool valid = read_body(&reader, "zetac-terms", &last) &&
                 (is(&last, "terms", "t*") || malformed(kernel)) && read_end(&reader) &&
                 terms_stand_alone(kernel, last.arguments.terms);
    return valid ? kernel_copy(kernel, &last.arguments.terms, 1, sizeof(Terms)) : NULL;
}
