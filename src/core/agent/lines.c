#include "core/agent/lines.h"

#include "core/search/context.h"

bool pf_draw_lines(pf_lines *lines, pf_plan *plan, pf_vector offset) {
    pf_memory *memory = pf_plan_memory(plan);
    pf_context context;
    pf_lines_clear(lines);
    if (pf_context_open(&context, plan->grid, pf_target_exclusions(&plan->target)) != PF_OK)
        return false;
    pf_stretch ahead = {plan->way.path, plan->way.passed, plan->limit, offset};
    bool drawn =
        pf_list_vertices(context.graph, memory, ahead, &lines->vertices) &&
        (!pf_is_smooth(&plan->target) ||
         pf_drop_vertices(context.graph, memory, plan->target.clearance, &lines->vertices));
    pf_context_close(&context);
    pf_budget_spend(&plan->planner->budget, PF_NEEDED, 4 * (size_t)(ahead.last - ahead.first));
    lines->next = 1;
    if (!drawn) pf_lines_clear(lines);
    return drawn;
}

void pf_track_lines(const pf_lines *lines, pf_plan *plan) {
    const pf_vertex *to = pf_next_vertex(lines);
    if (!to || !plan->way.path) return;
    uint32_t index = to[-1].index + (uint32_t)((to->index - to[-1].index) * lines->leg.done);
    plan->way.passed = index < plan->limit ? index : plan->limit;
}

/* The separating axis test: by x and y, and then by the line's normal. */
bool pf_line_meets(pf_point from, pf_point to, pf_rect area) {
    if (pf_rect_empty(pf_rect_overlap(pf_rect_union(pf_rect_at(from), pf_rect_at(to)), area)))
        return false;
    int64_t dx = to.x - from.x, dy = to.y - from.y;
    int64_t middle =
        dx * (area.top + area.bottom - 2 * from.y) - dy * (area.left + area.right - 2 * from.x);
    int64_t reach = (int64_t)pf_abs(to.x - from.x) * (area.bottom - area.top + 1) +
                    (int64_t)pf_abs(to.y - from.y) * (area.right - area.left + 1);
    return middle >= -reach && middle <= reach;
}

bool pf_are_lines_touched(const pf_lines *lines, const pf_journal *journal, uint64_t since) {
    if (!pf_next_vertex(lines)) return false;
    if (!pf_journal_reaches(journal, since)) return true;
    for (; since < journal->version; since++) {
        pf_change change = pf_journal_at(journal, since);
        for (size_t i = lines->next; change.worse && i < lines->vertices.count; i++)
            if (pf_line_meets(lines->vertices.items[i - 1].at, lines->vertices.items[i].at,
                              change.area))
                return true;
    }
    return false;
}
