/* Growing the two trees: each move splits the branchings of the live classes until it finds nothing
 * more to divide, and what is then at the tips are the next classes. */
#include "analyses/ask_private.h"
#include "analyses/partition/private.h"
#include "machine/variables.h"

/* For each class that is allowed, how many branchings may be made, most of them pruned. */
enum { BRANCHINGS_PER_CLASS = 20 };

/* For the simplifier, which makes the instances of theorems. Searches have budgets of their own. */
enum { STEPS_FOR_SIMPLIFYING = 60 * STEPS_PER_SECOND };

/* The recursion over branchings is as deep as this. */
enum { MAX_SPLITS_ON_A_PATH = 2000 };

typedef struct Node Node;

struct Node {
    TestClass class;
    Branching *branching;
    Node *first_child;
    Node *next_sibling;
};

typedef struct {
    Splitter *splitter;
    Node *root;
    GPtrArray *live; /* the Nodes that are leaves, and neither pruned nor untested */
    size_t classes;  /* how many leaves are not pruned, but for the one being divided */
    size_t branchings;
    bool is_too_large;
    bool has_divided; /* the current move has */
} Grower;

static const Theorem *prove_empty(Splitter *splitter, const Branching *branching)
{
    const Theorem *clash = facts_clash(splitter->kernel, branching->facts);
    if (clash) {
        return clash;
    }
    /* The conditions alone make a small question, which many branchings share. */
    Kernel *kernel = splitter->kernel;
    Terms conditions =
        facts_related(kernel, branching->facts, branching->assumption, splitter->results);
    const Theorem *theorem = splitter_attempt(splitter, conditions, (Terms){0});
    Terms all = facts_related(kernel, branching->facts, branching->assumption, (Terms){0});
    return theorem ? theorem : splitter_attempt(splitter, all, (Terms){0});
}

/* facts ⊢ cases, or NULL. */
static const Theorem *prove_cover(Splitter *splitter, const Branching *branching,
                                  const Term *subject, const Split *split)
{
    Kernel *kernel = splitter->kernel;
    bool is_fact = facts_find(branching->facts, subject) != NULL;
    if (split->equivalence) {
        const Theorem *whole = is_fact ? rule_assume(kernel, subject) : derive_truth(kernel);
        return cases_apart(kernel, derive_transport(kernel, whole, split->equivalence),
                           split->cases);
    }
    const Theorem *theorem = splitter_attempt(splitter, (Terms){&subject, is_fact}, split->cases);
    const Term *cases = term_join(kernel, TERM_OR, split->cases);
    return theorem || !cases
               ? theorem
               : splitter_attempt(splitter,
                                  facts_related(kernel, branching->facts, cases, (Terms){0}),
                                  split->cases);
}

/* The facts of `parent` and one case, which stands beside the subject if that is a fact. */
static Facts facts_of_case(Splitter *splitter, const Branching *parent, const Term *subject,
                           const Split *split, Fact added)
{
    Kernel *kernel = splitter->kernel;
    size_t count = parent->facts.count;
    Fact *items = kernel_copy(kernel, parent->facts.items, count, sizeof *items);
    const Fact *found = facts_find(parent->facts, subject);
    if (!found || split->repeats) {
        return facts_insert(splitter, (Facts){items, count}, count, added);
    }
    size_t place = (size_t)(found - parent->facts.items);
    if (split->is_fork) {
        items[place].state = FACT_OPENED;
        items[place].restoration =
            case_restores(kernel, split->equivalence, added.formula, split->cases);
        added.made_by = found->made_by;
    } else if (found->state == FACT_WHOLE) {
        items[place].state = FACT_DIVIDED;
    }
    return facts_insert(splitter, (Facts){items, count}, place + 1, added);
}

static void split_branching(Grower *grower, Branching *parent, unsigned move, const Term *subject,
                            const Split *split)
{
    Splitter *splitter = grower->splitter;
    Kernel *kernel = splitter->kernel;
    parent->leaf = NULL;
    parent->cover = prove_cover(splitter, parent, subject, split);
    parent->count = split->cases.count;
    parent->children = kernel_allocate(kernel, parent->count, sizeof *parent->children);
    grower->branchings += parent->count;
    for (size_t i = 0; i < parent->count; i++) {
        const Term *assumption = split->cases.items[i];
        Fact added = {assumption, .proof = rule_assume(kernel, assumption), .is_added = true,
                      .made_by = split->continues ? 0 : move};
        bool is_remainder = split->has_remainder && i + 1 == parent->count;
        Branching *child = kernel_allocate(kernel, 1, sizeof *child);
        *child = (Branching){
            .parent = parent,
            .assumption = assumption,
            .facts = facts_of_case(splitter, parent, subject, split, added),
            .role = is_remainder && parent->role == CLASS_VALID ? CLASS_UNTESTED : parent->role,
            .subject = split->repeats ? NULL : subject,
            .move = move,
            .exclusion = parent->exclusion,
        };
        child->emptiness = prove_empty(splitter, child);
        parent->children[i] = child;
    }
}

static bool is_within_limits(Grower *grower)
{
    Splitter *splitter = grower->splitter;
    grower->is_too_large |= grower->classes > splitter->max_classes ||
                            grower->branchings / BRANCHINGS_PER_CLASS > splitter->max_classes ||
                            kernel_exhausted(splitter->kernel);
    return !grower->is_too_large;
}

static void add_tip(Grower *grower, Branching *branching, GPtrArray *tips)
{
    g_ptr_array_add(tips, branching);
    grower->classes += !branching->emptiness;
}

/* A case that says P and ¬ P is no class at all: nobody would have written it down. But where the
 * operation itself rules out a case of a table, that is worth telling. */
static bool is_absurd(Kernel *kernel, const Branching *branching, const Split *split)
{
    g_autoptr(GArray) said = g_array_new(FALSE, FALSE, sizeof(Fact));
    for (size_t i = 0; branching->emptiness && i < branching->facts.count; i++) {
        if (split->is_fork || branching->facts.items[i].is_added) {
            g_array_append_val(said, branching->facts.items[i]);
        }
    }
    return facts_clash(kernel, (Facts){(const Fact *)said->data, said->len}) != NULL;
}

static void grow(Grower *grower, Seeker *seeker, unsigned move, Branching *branching, size_t depth,
                 GPtrArray *tips)
{
    Split split;
    bool is_final = branching->emptiness || branching->role == CLASS_UNTESTED;
    const Term *subject = is_final ? NULL : seeker_next(seeker, branching, &split);
    if (!subject) {
        add_tip(grower, branching, tips);
        return;
    }
    grower->has_divided = true;
    grower->is_too_large |=
        split.is_too_large || depth == MAX_SPLITS_ON_A_PATH ||
        split.cases.count > grower->splitter->max_classes * BRANCHINGS_PER_CLASS;
    if (is_within_limits(grower)) {
        split_branching(grower, branching, move, subject, &split);
    }
    guint before = tips->len;
    for (size_t i = 0; is_within_limits(grower) && i < branching->count; i++) {
        Branching *child = branching->children[i];
        bool is_last_chance = i + 1 == branching->count && tips->len == before;
        if (is_last_chance || !is_absurd(grower->splitter->kernel, child, &split)) {
            grow(grower, seeker, move, child, depth + 1, tips);
        }
    }
}

static Node *add_child(Grower *grower, Node *parent, Branching *branching, const char *strategy)
{
    Node *node = kernel_allocate(grower->splitter->kernel, 1, sizeof *node);
    node->class = (TestClass){.parent = &parent->class, .strategy = strategy};
    node->branching = branching;
    Node **last = &parent->first_child;
    while (*last) {
        last = &(*last)->next_sibling;
    }
    *last = node;
    if (!branching->emptiness && branching->role != CLASS_UNTESTED) {
        g_ptr_array_add(grower->live, node);
    }
    return node;
}

static size_t depth_of(const Branching *branching)
{
    size_t depth = 0;
    for (; branching->parent; branching = branching->parent) {
        depth++;
    }
    return depth;
}

static void divide_classes(Grower *grower, Seeker *seeker, const Move *move)
{
    g_autoptr(GPtrArray) nodes = g_steal_pointer(&grower->live);
    grower->live = g_ptr_array_new();
    for (guint i = 0; i < nodes->len && is_within_limits(grower); i++) {
        Node *node = nodes->pdata[i];
        g_autoptr(GPtrArray) tips = g_ptr_array_new();
        grower->classes--;
        grow(grower, seeker, move->number, node->branching, depth_of(node->branching), tips);
        if (node->branching->count == 0) {
            g_ptr_array_add(grower->live, node);
            continue;
        }
        for (guint j = 0; j < tips->len; j++) {
            add_child(grower, node, tips->pdata[j], move->name);
        }
    }
}

static void add_invalid(Grower *grower, Seeker *seeker, const Move *move)
{
    g_autoptr(GPtrArray) branchings = g_ptr_array_new();
    invalid_branchings(grower->splitter, seeker, branchings);
    for (guint i = 0; i < branchings->len; i++) {
        Branching *branching = branchings->pdata[i];
        branching->emptiness = prove_empty(grower->splitter, branching);
        grower->classes += !branching->emptiness;
        grower->has_divided = true;
        add_child(grower, grower->root, branching, move->name);
    }
}

/* An operation with one behaviour is nothing to remark on. */
static void warn_of_idleness(const Splitter *splitter, const Move *move, Diagnostics *diagnostics)
{
    if (move_forks(move) && !move->strategy && move->number == 1 && !move->aim) {
        return;
    }
    bool is_late = move_forks(move) && move->number > 1;
    diagnostics_warning(diagnostics, move->place, "%s finds nothing to divide%s in %s%s",
                        move->name, move->aim ? " there" : "", splitter->operation->name,
                        is_late ? "; put it first, as other strategies split disjunctions too"
                                : "");
}

static bool make_move(Grower *grower, const Move *move, Diagnostics *diagnostics)
{
    Splitter *splitter = grower->splitter;
    g_autoptr(Seeker) seeker = seeker_new(splitter, move);
    grower->has_divided = false;
    if (move->kind == MOVE_INVALID) {
        add_invalid(grower, seeker, move);
    } else {
        divide_classes(grower, seeker, move);
    }
    if (!is_within_limits(grower)) {
        diagnostics_error(diagnostics, move->place,
                          "%s divides %s into more than %zu classes; aim it at one part, as in "
                          "'%s at %s', use fewer strategies, or raise --max-classes",
                          move->name, splitter->operation->name, splitter->max_classes, move->name,
                          splitter->givens.count > 0
                              ? splitter->givens.items[splitter->givens.count - 1]->name
                              : "x");
        return false;
    }
    if (!grower->has_divided) {
        warn_of_idleness(splitter, move, diagnostics);
    }
    return true;
}

static bool fits_operation(const Splitter *splitter, Constraint written, Diagnostics *diagnostics)
{
    Kernel *kernel = splitter->kernel;
    Terms own = variables_union(kernel, splitter->givens, splitter->results);
    own = variables_union(kernel, splitter->operation->generics, own);
    const Term *stranger =
        variables_first_outside(variables_union(kernel, written.generics, written.variables), own);
    if (stranger) {
        diagnostics_error(diagnostics, written.place, "%s cannot be a class of %s, which %s %s",
                          written.name, splitter->operation->name,
                          variables_find(own, stranger->name) ? "has another type for" : "has no",
                          stranger->name);
    }
    return !stranger;
}

static bool add_written(Grower *grower, Recipe recipe, Diagnostics *diagnostics)
{
    Kernel *kernel = grower->splitter->kernel;
    const Term **cases = kernel_allocate(kernel, recipe.written_count, sizeof *cases);
    for (size_t i = 0; i < recipe.written_count; i++) {
        if (!fits_operation(grower->splitter, recipe.written[i], diagnostics)) {
            return false;
        }
        cases[i] = recipe.written[i].predicate;
    }
    Branching *root = grower->root->branching;
    split_branching(grower, root, 0, NULL,
                    &(Split){.cases = {cases, recipe.written_count}, .continues = true});
    g_ptr_array_set_size(grower->live, 0);
    grower->classes = 0;
    for (size_t i = 0; i < root->count; i++) {
        Node *node = add_child(grower, grower->root, root->children[i], recipe.written[i].name);
        node->class.is_written = true;
        grower->classes += !root->children[i]->emptiness;
    }
    return true;
}

/* Live classes are numbered first, so that their numbers have no gaps. */
static int rank(const Node *node)
{
    const Branching *branching = node->branching;
    return branching->emptiness ? CLASS_INVALID + 1 : (int)branching->role;
}

static void finish_children(Splitter *splitter, const Node *parent, GPtrArray *leaves)
{
    size_t number = 0;
    for (int wanted = CLASS_VALID; wanted <= CLASS_INVALID + 1; wanted++) {
        for (Node *node = parent->first_child; node; node = node->next_sibling) {
            if (rank(node) != wanted) {
                continue;
            }
            g_autofree char *name = g_strdup_printf("%s.%zu", parent->class.name, ++number);
            node->class.name = kernel_name(splitter->kernel, name);
            summarise(splitter, node->branching, parent->branching, &node->class);
            finish_children(splitter, node, leaves);
            if (node->branching->count == 0) {
                g_ptr_array_add(leaves, &node->class);
            }
        }
    }
}

static const Partition *finish(Grower *grower, const char *strategy)
{
    Splitter *splitter = grower->splitter;
    Kernel *kernel = splitter->kernel;
    Branching *tree = grower->root->branching;
    if (tree->count == 0) {
        add_child(grower, grower->root, tree, strategy);
    }
    g_autoptr(GPtrArray) leaves = g_ptr_array_new();
    finish_children(splitter, grower->root, leaves);
    Partition partition = {
        .operation = splitter->operation,
        .leaves = {kernel_copy(kernel, leaves->pdata, leaves->len, sizeof *leaves->pdata),
                   leaves->len},
        .tree = tree,
    };
    return kernel_copy(kernel, &partition, 1, sizeof partition);
}

static void note_invariant(Splitter *splitter, const Term *formula)
{
    if (!formula || !g_hash_table_add(splitter->invariants, (void *)formula)) {
        return;
    }
    note_invariant(splitter, schema_body(splitter, formula));
    for (size_t i = 0; formula->kind == TERM_AND && i < formula->count; i++) {
        note_invariant(splitter, formula->operands[i]);
    }
}

static Node *plant(Splitter *splitter)
{
    Kernel *kernel = splitter->kernel;
    const Operation *operation = splitter->operation;
    Constraint state = operation->machine->state;
    note_invariant(splitter, state.predicate);
    note_invariant(splitter, machine_rename(kernel, state.predicate, state.variables,
                                            machine_after(kernel, state.variables)));
    Fact effect = {operation->effect, .proof = rule_assume(kernel, operation->effect)};
    Branching *tree = kernel_allocate(kernel, 1, sizeof *tree);
    tree->assumption = operation->effect;
    tree->facts = facts_insert(splitter, (Facts){0}, 0, effect);
    Node *root = kernel_allocate(kernel, 1, sizeof *root);
    root->branching = tree;
    root->class = (TestClass){.name = operation->name,
                              .condition = term_truth(kernel, true),
                              .summary = term_truth(kernel, true),
                              .predicate = operation->effect};
    return root;
}

static const Partition *follow(Splitter *splitter, Recipe recipe, Diagnostics *diagnostics)
{
    const char *text = moves_of_recipe(splitter->kernel, recipe);
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(Move));
    if (text && !moves_read(splitter, text, recipe.step, moves, diagnostics)) {
        return NULL;
    }
    Grower grower = {splitter, plant(splitter), g_ptr_array_new(), .classes = 1};
    g_ptr_array_add(grower.live, grower.root);
    bool succeeds = recipe.written_count == 0 || add_written(&grower, recipe, diagnostics);
    for (guint i = 0; succeeds && i < moves->len; i++) {
        succeeds = make_move(&grower, &g_array_index(moves, Move, i), diagnostics);
    }
    const Partition *partition = succeeds ? finish(&grower, "behaviours") : NULL;
    g_ptr_array_unref(grower.live);
    if (partition && kernel_exhausted(splitter->kernel)) {
        diagnostics_error(diagnostics, splitter->operation->place,
                          "the classes of %s need too much memory; use fewer strategies",
                          splitter->operation->name);
        return NULL;
    }
    return partition;
}

const Partition *partition_new(Prover *prover, const Operation *operation, Recipe recipe,
                               Diagnostics *diagnostics)
{
    Budget budget = budget_for_steps(STEPS_FOR_SIMPLIFYING);
    Prover own = prover_aside(prover, operation->name, &budget);
    g_autoptr(GHashTable) invariants = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) attempts = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) stated = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) reshaped = g_hash_table_new(NULL, NULL);
    Splitter splitter = {
        .prover = &own,
        .kernel = own.kernel,
        .operation = operation,
        .givens = operation_givens(own.kernel, operation),
        .results = operation_results(own.kernel, operation),
        .max_classes = recipe.max_classes ? recipe.max_classes : PARTITION_DEFAULT_MAX_CLASSES,
        .invariants = invariants,
        .attempts = attempts,
        .stated = stated,
        .reshaped = reshaped,
    };
    return follow(&splitter, recipe, diagnostics);
}
