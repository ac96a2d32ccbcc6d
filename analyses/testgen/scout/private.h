/* What the files of the search for preambles and postambles share. */
#ifndef ZETAC_ANALYSES_TESTGEN_SCOUT_PRIVATE_H
#define ZETAC_ANALYSES_TESTGEN_SCOUT_PRIVATE_H

#include "analyses/scout.h"
#include "analyses/stepper.h"
#include "analyses/symbolic.h"
#include "evaluator/pool.h"
#include "machine/variables.h"

typedef struct Terrain Terrain;
typedef struct Sampler Sampler;
typedef struct Horizon Horizon;
typedef struct Homing Homing;
typedef struct Sceptic Sceptic;

typedef struct {
    Budget *budget; /* the prover's */
    double seconds;
    void (*progress)(const char *things, size_t done, size_t total);

    const char *things; /* NULL if progress is not shown */
    size_t settled;
    size_t total;
    int64_t end;      /* of the whole search */
    unsigned answers; /* how many times `seconds` this stage may go without success */
    bool has_run_out; /* in an earlier stage */
} Pace;

/* Begins a search for `total` missions, which has the time that the budget has left. */
void pace_start(Pace *pace, const char *things, size_t total);
void pace_begin_stage(Pace *pace, unsigned answers);

/* A machine with its one valuation, ready to be run. */
typedef struct {
    Prover *prover;
    Kernel *kernel;
    const Machine *machine;
    Fixings fixings;
    Stepper *stepper;
    size_t valuation;
    size_t depth;
    Pace *pace;

    /* The initialisation that runs start with: the machine's, or one made for a starting state. */
    const Operation *beginning;
    GArray *origins;      /* of Trace: the places to search from */
    size_t initial_count; /* of those, the first are by the beginning alone */
    bool lacks_origins;   /* there are more initial states */
} World;

/* Gives false after an error. The world must be closed either way. */
bool world_open(World *world, Prover *prover, const ScoutSetup *setup, Diagnostics *diagnostics);
void world_close(World *world);

/* Its own steps, and the prover's clock. */
Budget world_budget(const World *world, uint64_t steps);

/* Whether the prover's time or store has run out. */
bool world_is_spent(const World *world);

/* The terms for a transition's inputs, outputs and state. False if one has none. */
bool world_write(const World *world, const Transition *transition, TraceStep *step);

/* The values of closed terms, as stepper_evaluate gives them, for g_free; or NULL. */
Value *world_read(const World *world, Terms terms);

/* `origin`, and then `sequel` without its first step, which stands for the end of that. */
Trace trace_spliced(Kernel *kernel, Trace origin, Trace sequel);

/* That the variables have the values that `trace` ends with. */
const Term *world_state_formula(const World *world, Trace trace);

/* Puts `state` into the evaluator's inputs, and gives the evaluator. */
Evaluator *world_enter(const World *world, const Value *state);

/* An objective while it is sought. With no operation, its formula is of the state to end in. */
typedef struct {
    Objective objective;
    Arrival *arrival;
    Terms conjuncts; /* of its formula, its wish and its operation's precondition in B */
    size_t depth;    /* the most steps before its own */

    /* NULL, or further states that will do for a mission with no operation. */
    ValuePool *havens;
} Mission;

typedef LIST(Mission) Missions;

static inline bool mission_is_open(const Mission *mission)
{
    return mission->arrival->kind == ARRIVAL_UNKNOWN;
}

Mission mission_of(const World *world, Objective objective, Arrival *arrival, size_t depth);

/* Closes the mission, which earns the search more time. */
void mission_settle(const World *world, const Mission *mission, Arrival arrival);

/* How far a search has come. */
typedef struct {
    size_t paths;
    size_t depth;
    bool is_finished; /* there is nothing left to try */
    bool is_cut;      /* by the bound on depth */
    bool is_partial;  /* some steps were left out */
    bool has_choices; /* some of those because the model leaves their outcome open */
} Progress;

static inline bool progress_is_exhaustive(Progress progress)
{
    return progress.is_finished && !progress.is_partial;
}

/* Vocabulary. */

/* The subterms of some formulas that stand alone, each once, through the calls of schemas. */
GPtrArray *vocabulary_of(const World *world, Terms formulas);

/* The invariant, and each operation's predicates. */
GPtrArray *vocabulary_of_machine(const World *world);
GPtrArray *vocabulary_of_operation(const World *world, const Operation *operation);

bool world_is_of_state(const World *world, const Term *term);
bool term_compares_integers(const Term *term);

/* Whether `term` is a formula of the state that no connective divides. */
bool world_is_state_atom(const World *world, const Term *term);

/* Appends the integers within `value` to `numbers`, a GArray of int64_t. */
void value_gather_integers(Value value, const Type *type, GArray *numbers);

/* Steps from a state, with a sample of the values of each input that has too many. */

Sampler *sampler_new(const World *world);
void sampler_free(Sampler *sampler);

/* Adds the numbers in `formulas` to those that are tried. */
void sampler_learn(Sampler *sampler, Terms formulas);

typedef struct {
    uint64_t cost;
    bool is_partial;
    bool has_choices; /* some call was left out for having several after-states */
} Sampling;

/* Whether a search takes a call whose after-state the model leaves open. A test that does so may
 * not hold of every right implementation. */
typedef enum { CHOICES_AVOIDED, CHOICES_TAKEN } ChoicePolicy;

typedef void Taker(void *context, const Transition *transition);

Sampling sampler_successors(Sampler *sampler, const Value *state, ChoicePolicy policy, Taker *take,
                            void *context);

/* What is new about a state. */

typedef struct Novelty Novelty;

typedef enum {
    NOVELTY_SINGLE, /* it has a feature, or an extreme of a measure, that no earlier state had */
    NOVELTY_KIND,   /* it is the first of its kind: see novelty_kind */
    NOVELTY_PAIR,   /* it is the first to have some two of those together */
    NOVELTY_NONE,
} NoveltyRank;

Novelty *novelty_new(const World *world);
void novelty_free(Novelty *novelty);

/* Makes features of the atoms in `vocabulary` that speak of the state alone. */
void novelty_learn(Novelty *novelty, const GPtrArray *vocabulary);

/* `parent` is NULL, or the state whose successors are ranked next. */
void novelty_set_parent(Novelty *novelty, const Value *parent);
NoveltyRank novelty_rank(Novelty *novelty, const Value *state);

/* A hash of the truths of the atoms, the enumerations, and the numbers and sizes near 0, in the
 * state that was ranked last. */
uint32_t novelty_kind(const Novelty *novelty);

/* The steps that the last ranking took. */
uint64_t novelty_cost(const Novelty *novelty);

/* Whether a state has a mission's step. */

typedef struct Detector Detector;

Detector *detector_new(const World *world, const Mission *mission);
void detector_free(Detector *detector);

/* Sets `step`, unless the mission has no operation, and adds to `cost`. */
bool detector_try(Detector *detector, const Value *state, TraceStep *step, uint64_t *cost);

/* Whether it has given up in some state. */
bool detector_is_doubtful(const Detector *detector);

/* How far the state seems from having the step, or 0. */
double detector_distance(Detector *detector, const Value *state);

/* The search through single states. */

Terrain *terrain_new(const World *world, Sampler *sampler, const Trace *origins, size_t count,
                     ChoicePolicy policy);
void terrain_free(Terrain *terrain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Terrain, terrain_free)

/* Spreads out to what is new, until it has spent `patience` steps with no success. */
void terrain_spread(Terrain *terrain, Missions missions, uint64_t patience);

/* Heads for one open mission after another, each with its share of `steps`. */
void terrain_pursue(Terrain *terrain, Missions missions, uint64_t steps);

Progress terrain_progress(const Terrain *terrain);

/* The values of state number `place`, which is less than the progress's paths. */
const Value *terrain_state(const Terrain *terrain, size_t place);

/* The search through sets of states. */

/* It costs nothing until it is first asked to search. */
Horizon *horizon_new(const World *world);
void horizon_free(Horizon *horizon);

/* Whether the state has only integers and enumerations, so that outlooks are cheap. */
bool horizon_suits(const World *world);

/* From the world's origins, or else from the end of `origin`. */
Progress horizon_search(Horizon *horizon, const Trace *origin, Missions missions,
                        uint64_t patience);

/* Whether no step gives variable number `place` its value in the first origin again. */
bool horizon_is_one_way(Horizon *horizon, size_t place);

/* The formula of all states that the search from the origins has seen, if it finished; or NULL. */
const Term *horizon_states(const Horizon *horizon);

/* The search for postambles. */

/* It borrows all three. */
Homing *homing_new(const World *world, Sampler *sampler, Horizon *horizon);
void homing_free(Homing *homing);

/* As scout_return. */
bool homing_return(Homing *homing, Trace *trace);

/* Proofs that a mission is unreachable. */

/* That the objective's step is taken in a state that meets `invariant`. Its wish is left out. */
const Term *objective_step(const Prover *prover, const Term *invariant, Objective objective);

Sceptic *sceptic_new(const World *world);
void sceptic_free(Sceptic *sceptic);

/* From `unbroken`, which is the invariant or some of its conjuncts, with a brief attempt that
 * starts no finder. */
void sceptic_refute(Sceptic *sceptic, const Mission *mission, const Term *unbroken);

/* From the invariant, or from stronger ones that hold in the terrain's states. `states` is a
 * further one to try, or NULL. */
void sceptic_strengthen(Sceptic *sceptic, const Mission *mission, const Terrain *terrain,
                        const Term *states);

/* `invariant`, less the conjuncts that are seen to be false in the terrain's states. */
const Term *unbroken_invariant(const World *world, const Terrain *terrain, const Term *invariant);

/* Formulas that hold in all of the terrain's states, and may be inductive. */
GPtrArray *guessed_invariants(const World *world, const Terrain *terrain, const Mission *mission);

#endif
