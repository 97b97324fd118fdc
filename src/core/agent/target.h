/* What a unit is sent to: a cell, a field's goals, another unit, or along a given path. */
#ifndef PF_TARGET_H
#define PF_TARGET_H

#include "core/geom/vector.h"
#include "core/query/field.h"

/* All that chasers know of a unit. It is reference counted, so either side can be freed first. */
typedef struct {
    size_t references;
    bool gone;
    struct pf_mover *mover; /* NULL for an agent, and once it is gone */
    pf_point cell;
    pf_point next;   /* the cell that it is entering, or its own */
    double progress; /* into that cell, from 0 to 1 */
    double pace;     /* the time that such a step takes it */
    int32_t size;
    pf_point covered[]; /* room for the goals of a search */
} pf_quarry;

typedef enum { PF_TO_NOWHERE, PF_TO_CELL, PF_TO_FIELD, PF_TO_QUARRY, PF_ALONG_PATH } pf_target_kind;

#define PF_NOT_SMOOTH (-1.0)

typedef struct {
    pf_target_kind kind;
    pf_point cell;      /* for a quarry, where it was last seen; for a path, its end */
    pf_vector position; /* the same in a mover's order, exactly */
    pf_field *field;
    pf_quarry *quarry;
    const pf_path *path;    /* only in an order: the plan takes a copy */
    pf_owned_query options; /* without start and goals */
    double clearance;       /* of a smooth walk, or PF_NOT_SMOOTH */
} pf_target;
#define PF_NO_TARGET ((pf_target){.options.query = PF_DEFAULT_QUERY, .clearance = PF_NOT_SMOOTH})

/* With one reference, or NULL when memory runs out. */
pf_quarry *pf_quarry_new(pf_memory *memory, int32_t size);
void pf_quarry_release(pf_quarry *quarry, pf_memory *memory);

/* Gives up the unit's own reference, if it has one. Those who chase it now will find it gone. */
void pf_quarry_withdraw(pf_quarry **own, pf_memory *memory);

/* Makes a copy that owns its parts, of a target that only borrows them. */
bool pf_target_copy(pf_target *owned, pf_memory *memory, const pf_target *given);

/* Leaves it as PF_NO_TARGET. */
void pf_target_free(pf_target *target, pf_memory *memory);

static inline bool pf_is_smooth(const pf_target *target) { return target->clearance >= 0; }
static inline bool pf_minds_bends(const pf_target *target) {
    return target->options.query.bends.price;
}

static inline pf_exclusions pf_target_exclusions(const pf_target *target) {
    return target->field ? pf_field_exclusions(target->field) : target->options.query.exclusions;
}

/* The search that leads to the target. Its goals last until the next call. A field must be up to
 * date. */
pf_query pf_target_query(const pf_target *target, pf_point start);

/* Has a unit that stands on `at` reached the target itself? A field must be up to date. */
bool pf_target_accepts(const pf_target *target, const pf_terrain *terrain, pf_point at);

/* Are they the same cell, field or quarry? */
static inline bool pf_same_goal(const pf_target *a, const pf_target *b) {
    return a->kind != PF_TO_NOWHERE && a->kind == b->kind && a->field == b->field &&
           a->quarry == b->quarry && (a->field || a->quarry || pf_same_point(a->cell, b->cell));
}

bool pf_same_options(const pf_target *a, const pf_target *b);

#endif
