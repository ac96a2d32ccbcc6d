/* What `zetac audit` and zetac-audit share. It uses only the kernel and the C library. */
#ifndef ZETAC_CLI_REPLAY_H
#define ZETAC_CLI_REPLAY_H

#include "kernel/audit.h"

/* Sets `files` to the transcripts that `paths` name: each file, and each NAME.proof directly in a
 * folder, in order of name. If a path cannot be read or there is none, it gives a message, and
 * otherwise NULL. All of these live in `store`. */
const char *replay_find(Kernel *store, Names paths, Names *files);

/* A goal that asks for some model is decided by way of its denial, whose transcript has this before
 * the goal's name. */
#define DENIAL_PREFIX "¬ "

/* Why a verdict on a denial says nothing of the goal, or NULL if it does. */
const char *denial_shortfall(const Verdict *verdict);

/* What a transcript says of its goal: the opposite of what it says of a denial. */
typedef struct {
    const char *goal;
    bool denied;
    VerdictKind verdict;
} Testimony;

Testimony replay_testimony(const Transcript *transcript);

/* As audit_file. It is accepted exactly if it has no `reason`: one that replays but has a
 * shortfall, or trusts a solver under `kernel_only`, has both that and its `transcript`. */
Audit replay_file(Auditor *auditor, const char *path, bool kernel_only);

#endif
