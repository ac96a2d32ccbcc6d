/* Compiles terms to their values, and whole routines. */
#include "evaluator/compiler/compiler.h"

enum { FUEL_A_COMPILED_INSTRUCTION = 100 };

/* Quantifiers. */

static Register compile_source(Compiler *compiler, const Source *source)
{
    if (!source || source->kind == SOURCE_SET ||
        stack_exceeds(compiler->evaluator, COMPILING_STACK_BYTES)) {
        return compile_value(compiler, source && source->kind == SOURCE_SET ? source->term : NULL);
    }
    Register operands[2];
    size_t count = 0;
    if (source->left) {
        operands[count++] = compile_source(compiler, source->left);
    }
    if (source->right) {
        operands[count++] = compile_source(compiler, source->right);
    } else if (source->term) {
        operands[count++] = compile_value(compiler, source->term);
    } else {
        operands[count++] = emit_constant(compiler, value_small((int64_t)source->index));
    }
    Instruction instruction = {OP_OPERATE, .operator= source_operator(source->kind)};
    return emit_on_registers(compiler, instruction, operands, count);
}

static Register compile_stage(Compiler *compiler, const Stage *stage)
{
    if (stage->definition) {
        return compile_value(compiler, stage->definition);
    }
    Register domain = compile_source(compiler, stage->source);
    Register guesses = stage->guess ? compile_source(compiler, stage->guess) : domain;
    return emit(compiler, (Instruction){OP_EACH, .left = domain, .right = guesses,
                                        .type = stage->variable->type});
}

Block block_open(Compiler *compiler, const Plan *plan, Aim aim)
{
    Block block = {.start = compiler->code->len, .scope = compiler->trail->len};
    emit_binary(compiler, OP_SOLVE, aim, 0);
    block.truth = emit_constant(compiler, value_truth(TRUTH_TRUE));
    const Test *test = plan->tests;
    for (size_t stages = 0; stages <= plan->stage_count; stages++) {
        const Stage *stage = stages > 0 ? &plan->stages[stages - 1] : NULL;
        if (stage) {
            note_computed(compiler, stage->variable, USE_VALUE, compile_stage(compiler, stage));
        }
        for (; test < plan->tests + plan->test_count && test->stages == stages; test++) {
            if (!(stage && stage->defining == test->formula) &&
                !(aim == AIM_LEAST && varies(compiler, test->formula))) {
                Register truth = compile_value(compiler, test->formula);
                block.truth = emit_binary(compiler, OP_GUARD, block.truth, truth);
            }
        }
    }
    return block;
}

Register block_close(Compiler *compiler, Block block, Register value)
{
    emit_as_is(compiler, (Instruction){OP_YIELD, .left = block.truth, .right = value});
    land_jump(compiler, block.start);
    leave_scope(compiler, block.scope);
    return instruction_at(compiler, block.start)->target;
}

static Register compile_solutions(Compiler *compiler, Aim aim, Terms variables, Terms formulas,
                                  const Term *result)
{
    for (size_t index = 0; index < formulas.count; index++) {
        if (!formulas.items[index]) {
            return emit_constant(compiler, UNKNOWN);
        }
    }
    Plan plan = plan_new(compiler->evaluator, variables, formulas);
    Block block = block_open(compiler, &plan, aim);
    plan_free(&plan);
    return block_close(compiler, block, result ? compile_value(compiler, result) : block.truth);
}

static Register compile_quantifier(Compiler *compiler, const Term *term)
{
    bool universal = term->kind == TERM_FORALL;
    const Term *sought = universal ? term_unary(compiler->kernel, TERM_NOT, term) : term;
    if (!sought) {
        return emit_constant(compiler, UNKNOWN);
    }
    Register found = compile_solutions(compiler, AIM_ANY, (Terms){0}, TERMS(sought), NULL);
    return universal ? emit_binary(compiler, OP_NOT, found, 0) : found;
}

/* Conditional terms. */

/* Gives the place of the instruction that puts the value in `target`. */
static size_t compile_branch(Compiler *compiler, const Term *term, Opcode opcode, Register target)
{
    size_t scope = compiler->trail->len;
    Register value = compile_value(compiler, term);
    leave_scope(compiler, scope);
    return emit_as_is(compiler, (Instruction){opcode, .target = target, .left = value});
}

static Register compile_if(Compiler *compiler, const Term *term)
{
    Register condition = compile_value(compiler, term->operands[0]);
    size_t branch = compiler->code->len;
    Register result = emit_binary(compiler, OP_BRANCH, condition, 0);
    size_t skip = compile_branch(compiler, term->operands[1], OP_JUMP, result);
    instruction_at(compiler, branch)->right = compiler->code->len;
    compile_branch(compiler, term->operands[2], OP_MOVE, result);
    land_jump(compiler, branch);
    land_jump(compiler, skip);
    return result;
}

/* Calls. */

static Register compile_operands(Compiler *compiler, Instruction instruction, const Term *left,
                                 const Term *right)
{
    instruction.left = compile_value(compiler, left);
    instruction.right = compile_value(compiler, right);
    return emit(compiler, instruction);
}

static Terms parameters_for(Kernel *kernel, Terms arguments)
{
    const Term **items = kernel_allocate(kernel, arguments.count, sizeof *items);
    for (size_t index = 0; index < arguments.count; index++) {
        g_autofree char *name = g_strdup_printf("%%%zu", index);
        items[index] = term_variable(kernel, name, arguments.items[index]->type);
    }
    return (Terms){items, arguments.count};
}

/* A call, or the subject of equations, with `parameters` for its arguments. */
static const Term *general_form(Kernel *kernel, const Term *term, Terms parameters)
{
    if (term->kind == TERM_CALL) {
        return term_rebuild(kernel, term, (Terms){parameters.items, term->count});
    }
    size_t callee = term->kind == TERM_MEMBER;
    const Term *operands[2];
    operands[callee] = general_form(kernel, term->operands[callee], parameters);
    operands[1 - callee] = parameters.items[parameters.count - 1];
    return term_rebuild(kernel, term, (Terms){operands, 2});
}

/* One routine serves every use of a symbol at the same types. */
static Register compile_routine_call(Compiler *compiler, const Term *term, bool defined)
{
    Evaluator *evaluator = compiler->evaluator;
    Kernel *kernel = compiler->kernel;
    Terms arguments = defined ? term_operands(term) : subject_arguments(kernel, term);
    Terms parameters = parameters_for(kernel, arguments);
    const Term *general = general_form(kernel, term, parameters);
    if (!general) {
        return emit_constant(compiler, UNKNOWN);
    }
    Routine *routine = g_hash_table_lookup(evaluator->routines, general);
    if (!routine) {
        routine = routine_new(evaluator, defined ? ROUTINE_DEFINED : ROUTINE_SPECIFIED, parameters,
                              general);
        routine->native = defined ? toolkit_operator(term->symbol) : NULL;
        g_hash_table_insert(evaluator->routines, (void *)general, routine);
    }
    Instruction call = {routine->native ? toolkit_opcode(routine->native) : OP_CALL,
                        .routine = routine};
    return call.opcode == OP_CALL
               ? emit_on_terms(compiler, call, arguments)
               : compile_operands(compiler, call, arguments.items[0], arguments.items[1]);
}

/* { p | ∃ variable • guard ∧ p = (variable, image) } */
static const Term *graph_of(Kernel *kernel, const Term *variable, const Term *guard,
                            const Term *image)
{
    const Term *pair = term_binary(kernel, TERM_TUPLE, variable, image);
    if (!pair) {
        return NULL;
    }
    const Term *member = term_fresh(kernel, "p", pair->type);
    const Term *body = term_binary(kernel, TERM_AND, guard, term_equation(kernel, member, pair));
    body = term_bind(kernel, TERM_EXISTS, TERMS(variable), body);
    return term_bind(kernel, TERM_COMPREHENSION, TERMS(member), body);
}

static Register compile_constructor(Compiler *compiler, const Term *term)
{
    Kernel *kernel = compiler->kernel;
    const Term *domain = term->symbol->domain;
    if (!domain) {
        return emit_constant(compiler, value_small((int64_t)term->symbol->branch));
    }
    const Term *variable = term_fresh(kernel, "x", domain->type->parts[0]);
    return compile_value(compiler, graph_of(kernel, variable,
                                            term_binary(kernel, TERM_MEMBER, variable, domain),
                                            term_binary(kernel, TERM_APPLY, term, variable)));
}

static Register compile_leaf(Compiler *compiler, const Term *term)
{
    size_t input = 0;
    if (evaluator_find_input(compiler->evaluator, term, &input)) {
        return compiler->is_resident ? (Register)input
                                     : emit_binary(compiler, OP_INPUT, (Register)input, 0);
    }
    if (term_is_constructor(term)) {
        return compile_constructor(compiler, term);
    }
    if (term->kind == TERM_CALL) {
        return compile_routine_call(compiler, term, term->symbol->kind == SYMBOL_DEFINITION);
    }
    return emit_constant(compiler, UNKNOWN);
}

static Register compile_binary(Compiler *compiler, Opcode opcode, const Term *term)
{
    return compile_operands(compiler, (Instruction){opcode, .operation = term->kind},
                            term->operands[0], term->operands[1]);
}

static bool is_specified(const Compiler *compiler, const Term *term, const Term *constant)
{
    size_t input = 0;
    return equations_cover(compiler->evaluator, term) &&
           !evaluator_find_input(compiler->evaluator, constant, &input);
}

static Register compile_application(Compiler *compiler, const Term *term)
{
    Kernel *kernel = compiler->kernel;
    const Term *function = term->operands[0];
    const Term *argument = term->operands[1];
    if (term_is_constructor(function) && function->symbol->domain) {
        const Term *allowed = term_binary(kernel, TERM_MEMBER, argument, function->symbol->domain);
        Instruction construct = {OP_CONSTRUCT, .branch = function->symbol->branch};
        return compile_operands(compiler, construct, argument, allowed);
    }
    if (is_specified(compiler, term, function)) {
        return compile_routine_call(compiler, term, false);
    }
    /* A λ is not tabulated for the sake of one value: solve (argument, y) ∈ function. */
    const Term *meaning = function;
    while (meaning && meaning->kind == TERM_CALL && meaning->symbol->kind == SYMBOL_DEFINITION &&
           !toolkit_operator(meaning->symbol)) {
        meaning = theory_unfold(kernel, meaning);
    }
    if (!meaning || meaning->kind != TERM_COMPREHENSION) {
        return compile_binary(compiler, OP_APPLY, term);
    }
    const Term *image = term_fresh(kernel, "y", term->type);
    const Term *pair = term_binary(kernel, TERM_TUPLE, argument, image);
    const Term *related = term_binary(kernel, TERM_MEMBER, pair, meaning);
    Register images = compile_solutions(compiler, AIM_ALL, TERMS(image), TERMS(related), image);
    Instruction only = {OP_OPERATE, .operator= term_operator(TERM_THE)};
    return emit_on_registers(compiler, only, &images, 1);
}

static Register compile_membership(Compiler *compiler, const Term *term)
{
    if (term_is_carrier(term->operands[1])) {
        return emit_constant(compiler, value_truth(TRUTH_TRUE));
    }
    if (is_specified(compiler, term, term->operands[1])) {
        return compile_routine_call(compiler, term, false);
    }
    const Term *expanded = formula_expand(compiler->kernel, term);
    return expanded ? compile_value(compiler, expanded) : compile_binary(compiler, OP_MEMBER, term);
}

/* The operator needs the whole type for an element, and for R to the power 0. */
static Register compile_operator(Compiler *compiler, const Term *term)
{
    Kernel *kernel = compiler->kernel;
    const Operator *operator= term_operator(term->kind);
    if (term->kind == TERM_TUPLE && term->count == 2) {
        return compile_binary(compiler, OP_PAIR, term);
    }
    if (term->kind == TERM_DISPLAY && term->count == 1) {
        return emit_binary(compiler, OP_SINGLETON, compile_value(compiler, term->operands[0]), 0);
    }
    if (term->kind == TERM_ELEMENT) {
        return emit_operator(compiler, operator,
                             TERMS(term->operands[0], term_carrier(kernel, term->type)));
    }
    if (term->kind == TERM_ITERATE) {
        const Term *carrier = term_carrier(kernel, term->type->parts[0]->parts[0]);
        return emit_operator(compiler, operator,
                             TERMS(term->operands[0], term->operands[1], carrier));
    }
    return operator? emit_operator(compiler, operator, term_operands(term))
                   : emit_constant(compiler, UNKNOWN);
}

static Register compile_arithmetic(Compiler *compiler, const Term *term)
{
    Inequality inequality;
    if (inequality_read(term, true, &inequality)) {
        Instruction compare = {.opcode = inequality.strict ? OP_LESS : OP_LESS_EQUAL};
        return compile_operands(compiler, compare, inequality.lower, inequality.upper);
    }
    switch (term->kind) {
    case TERM_NUMBER:
        return emit(compiler, (Instruction){OP_NUMBER, .number = term->number});
    case TERM_TO_REAL:
        return compile_value(compiler, term->operands[0]);
    case TERM_NEGATE:
        return compile_operands(compiler, (Instruction){OP_SUBTRACT, .operation = TERM_SUBTRACT},
                                term_integer(compiler->kernel, 0), term->operands[0]);
    case TERM_ADD:
        return compile_binary(compiler, OP_ADD, term);
    case TERM_SUBTRACT:
        return compile_binary(compiler, OP_SUBTRACT, term);
    case TERM_MULTIPLY:
        return compile_binary(compiler, OP_MULTIPLY, term);
    case TERM_DIV:
    case TERM_MOD:
    case TERM_DIVIDE:
        return compile_binary(compiler, OP_ARITHMETIC, term);
    default:
        return compile_operator(compiler, term);
    }
}

static Register emit_value(Compiler *compiler, const Term *term, Use use)
{
    switch (term->kind) {
    case TERM_VARIABLE:
    case TERM_CALL:
        return compile_leaf(compiler, term);
    case TERM_TRUE:
    case TERM_FALSE:
        return emit_constant(compiler, value_truth(truth_if(term->kind == TERM_TRUE)));
    case TERM_NOT:
    case TERM_AND:
    case TERM_OR:
    case TERM_IMPLIES:
    case TERM_IFF:
        return emit_connective(compiler, term, use);
    case TERM_FORALL:
    case TERM_EXISTS:
        return compile_quantifier(compiler, term);
    case TERM_COMPREHENSION: {
        Site *site = evaluator_site(compiler->evaluator, term);
        return emit_on_terms(compiler, (Instruction){OP_COMPREHEND, .site = site}, site->captured);
    }
    case TERM_EQUAL:
        return compile_binary(compiler, OP_EQUAL, term);
    case TERM_MEMBER:
        return compile_membership(compiler, term);
    case TERM_IF:
        return compile_if(compiler, term);
    case TERM_SELECT: {
        Register tuple = compile_value(compiler, term->operands[0]);
        return emit_binary(compiler, OP_SELECT, tuple, (Register)term->index);
    }
    case TERM_CARRIER:
        return emit(compiler, (Instruction){OP_CARRIER, .type = term->type->parts[0]});
    case TERM_APPLY:
        return compile_application(compiler, term);
    default:
        return compile_arithmetic(compiler, term);
    }
}

/* The word that `term` is, if it is written with small numbers alone; or else UNKNOWN. */
static Value literal_value(Evaluator *evaluator, const Term *term)
{
    if (term->kind == TERM_NUMBER) {
        return number_from(evaluator, term->number);
    }
    if (term->kind == TERM_NEGATE && term->operands[0]->kind == TERM_NUMBER) {
        return number_operate(evaluator, TERM_SUBTRACT, value_small(0),
                              literal_value(evaluator, term->operands[0]));
    }
    if (term->kind == TERM_RANGE) {
        Value least = literal_value(evaluator, term->operands[0]);
        Value greatest = literal_value(evaluator, term->operands[1]);
        return least.word & greatest.word & 1 ? set_range(evaluator, least, greatest) : UNKNOWN;
    }
    return term->kind == TERM_DISPLAY && term->count == 0 ? EMPTY_SET : UNKNOWN;
}

static Register emit_value_or_memo(Compiler *compiler, const Term *term, Use use)
{
    size_t mark = evaluator_mark(compiler->evaluator);
    Value literal = literal_value(compiler->evaluator, term);
    evaluator_release(compiler->evaluator, mark);
    if (value_is_small(literal) || value_is_bits(literal)) {
        return emit_constant(compiler, literal);
    }
    Memo *memo = memo_for(compiler->evaluator, term);
    return memo ? emit(compiler, (Instruction){OP_MEMO, .memo = memo})
                : emit_value(compiler, term, use);
}

Register compile_value(Compiler *compiler, const Term *term)
{
    return compile_once(compiler, term, USE_VALUE, emit_value_or_memo);
}

/* Routines. */

static Register compile_list(Compiler *compiler, const Term *comprehension)
{
    const Term *member = term_fresh(compiler->kernel, "z", comprehension->bound);
    const Term *body = term_open(compiler->kernel, comprehension, TERMS(member));
    return compile_solutions(compiler, AIM_ALL, TERMS(member), TERMS(body), member);
}

static Register compile_example(Compiler *compiler, Terms variables, const Term *formula)
{
    if (!formula) {
        return emit_constant(compiler, UNKNOWN);
    }
    Plan plan = plan_new(compiler->evaluator, variables, TERMS(formula));
    Block block = block_open(compiler, &plan, AIM_FIRST);
    plan_free(&plan);
    Register example = emit_operator(compiler, term_operator(TERM_TUPLE), variables);
    return block_close(compiler, block, example);
}

static Register compile_equations(Compiler *compiler, const Term *subject)
{
    for (size_t index = 0; index < compiler->evaluator->equations->len; index++) {
        Equation instance;
        if (equation_instance(compiler->evaluator, index, subject, &instance)) {
            Register result = compile_solutions(compiler, AIM_FIRST, instance.variables,
                                                instance.conditions, instance.result);
            emit_as_is(compiler, (Instruction){OP_RETURN_IF_KNOWN, .left = result});
        }
    }
    return emit_constant(compiler, UNKNOWN);
}

static Register compile_row(Compiler *compiler, Routine *routine)
{
    Register *results = kernel_allocate(compiler->kernel, routine->sought.count, sizeof *results);
    for (size_t index = 0; index < routine->sought.count; index++) {
        results[index] = compile_formula(compiler, routine->sought.items[index],
                                         routine->kind == ROUTINE_ROW ? USE_VALUE : USE_IN_ORDER);
    }
    routine->results = results;
    return emit_constant(compiler, UNKNOWN);
}

static Register compile_body(Compiler *compiler, Routine *routine)
{
    switch (routine->kind) {
    case ROUTINE_VALUE:
        return compile_value(compiler, routine->body);
    case ROUTINE_IN_ORDER:
        return compile_formula(compiler, routine->body, USE_IN_ORDER);
    case ROUTINE_MEMO:
        return compile_once(compiler, routine->body, USE_VALUE, emit_value);
    case ROUTINE_DEFINED:
        return compile_value(compiler, theory_unfold(compiler->kernel, routine->body));
    case ROUTINE_DISTANCE:
        return compile_signed_distance(compiler, routine->body);
    case ROUTINE_LIST:
        return compile_list(compiler, routine->body);
    case ROUTINE_ROW:
    case ROUTINE_ROW_IN_ORDER:
        return compile_row(compiler, routine);
    case ROUTINE_EXAMPLE:
        return compile_example(compiler, routine->sought, routine->body);
    case ROUTINE_SPECIFIED:
        return compile_equations(compiler, routine->body);
    default:
        return compile_source(compiler, routine->source);
    }
}

void routine_compile(Evaluator *evaluator, Routine *routine)
{
    g_autoptr(GHashTable) computed = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GPtrArray) trail = g_ptr_array_new();
    Compiler compiler = {
        .evaluator = evaluator,
        .kernel = evaluator->kernel,
        .code = g_array_new(false, false, sizeof(Instruction)),
        .register_count = routine->is_resident ? evaluator->inputs->len : 0,
        .is_resident = routine->is_resident,
        .computed = computed,
        .trail = trail,
    };
    for (size_t index = 0; index < routine->parameters.count; index++) {
        note_computed(&compiler, routine->parameters.items[index], USE_VALUE,
                      compiler.register_count++);
    }
    Register result = compile_body(&compiler, routine);
    emit_as_is(&compiler, (Instruction){OP_RETURN, .left = result});
    burn(evaluator, (size_t)FUEL_A_COMPILED_INSTRUCTION * compiler.code->len);
    if (routine->is_resident) {
        evaluator_reserve(evaluator, compiler.register_count);
    }
    routine->register_count = compiler.register_count;
    routine->code = (const Instruction *)g_array_free(compiler.code, false);
    g_ptr_array_add(evaluator->owned, (void *)routine->code);
}
