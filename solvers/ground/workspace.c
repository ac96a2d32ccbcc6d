#include "solvers/ground/workspace.h"

enum { BLOCK_BYTES = 16 << 10, ALIGNMENT = sizeof(uint64_t), TICKS_PER_ALLOCATION = 6 };

Workspace workspace_open(Kernel *kernel, Budget *budget)
{
    return (Workspace){
        .kernel = kernel,
        .budget = budget,
        .stopped = budget_is_spent(budget) || kernel_exhausted(kernel),
        .blocks = g_ptr_array_new_with_free_func(g_free),
    };
}

void workspace_close(Workspace *workspace)
{
    workspace_pay(workspace);
    g_ptr_array_unref(workspace->blocks);
}

void *workspace_allocate(Workspace *workspace, size_t count, size_t size)
{
    size_t bytes = (MAX(count * size, 1) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes > workspace->room) {
        workspace->room = MAX(bytes, BLOCK_BYTES);
        workspace->next = g_malloc0(workspace->room);
        workspace->bytes += workspace->room;
        g_ptr_array_add(workspace->blocks, workspace->next);
    }
    workspace->room -= bytes;
    workspace->next += bytes;
    workspace_tick(workspace, TICKS_PER_ALLOCATION + count * size / 64);
    return workspace->next - bytes;
}

void *workspace_copy(Workspace *workspace, const void *items, size_t count, size_t size)
{
    void *block = workspace_allocate(workspace, count, size);
    return count > 0 ? memcpy(block, items, count * size) : block;
}

void workspace_pay(Workspace *workspace)
{
    uint64_t steps = (workspace->ticks - workspace->ticks_paid) / TICKS_PER_STEP;
    workspace->ticks_paid += steps * TICKS_PER_STEP;
    if (!budget_spend(workspace->budget, steps) || kernel_exhausted(workspace->kernel) ||
        workspace->bytes > WORKSPACE_MAX_BYTES) {
        workspace->stopped = true;
    }
}
