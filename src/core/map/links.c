#include "core/map/links.h"

static uint32_t *chain(const pf_links *links, unsigned end, pf_cell cell) {
    return &links->chains[pf_hash_cell(cell, links->capacity) * 2 + end];
}

static void append(pf_links *links, pf_link link) {
    PF_ASSERT(links->count < links->capacity);
    for (unsigned end = 0; end < 2; end++) {
        uint32_t *first = chain(links, end, link.ends[end]);
        link.next[end] = *first;
        *first = links->count + 1;
    }
    links->items[links->count++] = link;
}

/* Walks the chains of both ends together, so that a hub with many links is never scanned. */
static pf_link *find(const pf_links *links, pf_cell from, pf_cell to) {
    if (!links->capacity) return NULL;
    uint32_t at[2] = {*chain(links, PF_LINK_FROM, from), *chain(links, PF_LINK_TO, to)};
    for (unsigned end = 0; at[end]; end ^= 1) {
        pf_link *link = &links->items[at[end] - 1];
        if (link->ends[PF_LINK_FROM] == from && link->ends[PF_LINK_TO] == to) return link;
        at[end] = link->next[end];
    }
    return NULL;
}

void pf_links_free(pf_links *links, pf_memory *memory) {
    pf_free(memory, links->items);
    pf_free(memory, links->chains);
}

/* The order of links breaks ties. So when removed ones go must not depend on the table's room. */
bool pf_links_reserve(pf_links *links, pf_memory *memory, uint32_t extra) {
    bool drops_removed = links->count > 2 * links->live + 4;
    if (!drops_removed && links->count + extra <= links->capacity) return true;
    pf_links grown = *links;
    grown.count = 0;
    grown.capacity = 2 * ((drops_removed ? links->live : links->count) + extra) + 4;
    grown.items = pf_allocate(memory, grown.capacity * sizeof *grown.items);
    grown.chains = pf_allocate_zeroed(memory, sizeof *grown.chains * 2 * grown.capacity);
    if (!grown.items || !grown.chains) {
        pf_links_free(&grown, memory);
        return false;
    }
    for (uint32_t i = 0; i < links->count; i++)
        if (!drops_removed || links->items[i].fare != PF_NO_LINK) append(&grown, links->items[i]);
    pf_links_free(links, memory);
    *links = grown;
    return true;
}

static uint32_t one_way_in_pair(pf_fare there, pf_fare back) {
    return there == back ? 0 : (uint32_t)(there != PF_NO_LINK) + (back != PF_NO_LINK);
}

void pf_links_set(pf_links *links, pf_cell from, pf_cell to, pf_fare fare) {
    pf_link *link = find(links, from, to);
    pf_fare was = link ? link->fare : PF_NO_LINK, back = pf_links_fare(links, to, from);
    links->live += (uint32_t)(fare != PF_NO_LINK) - (was != PF_NO_LINK);
    links->one_way += one_way_in_pair(fare, back) - one_way_in_pair(was, back);
    links->has_tiles |= pf_fare_tile(fare) != PF_NO_TILE;
    if (link)
        link->fare = fare;
    else if (fare != PF_NO_LINK)
        append(links, (pf_link){.ends = {from, to}, .fare = fare});
}

pf_fare pf_links_fare(const pf_links *links, pf_cell from, pf_cell to) {
    const pf_link *link = find(links, from, to);
    return link ? link->fare : PF_NO_LINK;
}

const pf_link *pf_links_next(const pf_links *links, unsigned end, pf_cell cell,
                             const pf_link *previous) {
    if (!links->capacity) return NULL;
    for (uint32_t at = previous ? previous->next[end] : *chain(links, end, cell); at;) {
        const pf_link *link = &links->items[at - 1];
        if (link->ends[end] == cell && link->fare != PF_NO_LINK) return link;
        at = link->next[end];
    }
    return NULL;
}
