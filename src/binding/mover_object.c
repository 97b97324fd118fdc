#include "binding/mover_object.h"

#include "core/geom/frame.h"

pf_vector pfl_body_position(const pf_layout *layout, const pf_body *body) {
    if (body->left == 0) {
        const pf_vector given[] = {body->mover->given.target, body->mover->given.place};
        for (size_t i = 0; i < 2; i++)
            if (pf_same_vector(body->at, pf_position_in_cells(layout, given[i]))) return given[i];
    }
    return pf_position_in_world(layout, body->at);
}
