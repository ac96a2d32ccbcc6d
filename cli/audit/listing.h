/* A transcript for a reviewer: the goal and all that its verdict rests on, and then the steps. */
#ifndef ZETAC_CLI_AUDIT_LISTING_H
#define ZETAC_CLI_AUDIT_LISTING_H

#include "cli/output/page.h"
#include "kernel/transcript.h"

/* `kernel` is the store in which `transcript` was replayed. */
void listing_write(Page *page, Kernel *kernel, const Transcript *transcript, bool unfolded);

#endif
