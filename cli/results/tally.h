/* The results of a run of goals: printed as they come, counted, and summed up in an exit status. */
#ifndef ZETAC_CLI_RESULTS_TALLY_H
#define ZETAC_CLI_RESULTS_TALLY_H

#include "cli/results/entry.h"
#include "cli/status.h"

typedef struct {
    bool prints;     /* each entry for a person, as it is added */
    json_t *entries; /* an array, which the caller owns */
    size_t counts[STANDING_COUNT];
    size_t trusting; /* of the proved, those that take a solver's word */
    size_t replayed;
    size_t expected; /* of the goals for which the script expects a verdict */
    size_t unexpected;
    bool inconsistent; /* axioms/consistent, which comes first, has been refuted */
    bool is_unfounded; /* a goal that --invariant is inductive, which come next, is not proved */
} Tally;

/* Withholds a proof that the earlier goals have undermined, and notes what this goal means for the
 * later ones. The entry is not counted, and is NULL for a goal with no result. */
void tally_heed(Tally *tally, const Conjecture *goal, json_t *entry);

/* That, and then it prints, counts and keeps the entry. */
void tally_add(Tally *tally, const Conjecture *goal, json_t *entry);

/* Makes a proved entry unknown, since axioms that contradict one another prove anything. */
void tally_withhold_proof(json_t *entry);

/* Adds the entry's contradiction to the array, if it has one that is new. */
void tally_note_contradiction(json_t *contradictions, const json_t *entry);

/* Withholds each proof that assumes all the axioms of one of `contradictions`, and gives a new
 * array of those entries. */
json_t *tally_withhold_vacuous(const json_t *entries, const json_t *contradictions);

/* After the last entry: withdraws the proofs that have turned out to be vacuous. */
void tally_close(Tally *tally, const json_t *contradictions);

/* The exit status that one entry calls for. */
Status tally_judge(const json_t *entry);

/* As entry_print, and then what the script expects of the goal. */
void tally_print_entry(FILE *stream, const json_t *entry);

/* Starts a line with the goals of a tally_summary, and how many of them stand in each of those
 * ways. */
void tally_print_counts(const json_t *summary, Names standings);

void tally_print_summary(const Tally *tally);
json_t *tally_summary(const Tally *tally);
Status tally_status(const Tally *tally);

#endif
