/* Numbers as bytes. A stream is either written or read, by the same calls: each *syncs* a variable,
 * which stores it when saving and sets it when loading. So a type lists its fields once.
 *
 * Each call says what the value may be. Anything else is a *fault*. From then on a stream gives
 * only harmless values and empty lists, so a caller may check for a fault as late as it likes. */
#ifndef PF_STREAM_H
#define PF_STREAM_H

#include <float.h>
#include <string.h>

#include "core/base/base.h"
#include "core/base/memory.h"

typedef enum { PF_NO_FAULT, PF_BAD_VALUE, PF_OUT_OF_MEMORY } pf_fault;

typedef struct {
    bool is_loading;
    pf_fault fault;
    pf_memory memory;
    PF_ARRAY(uint8_t) written;
    const uint8_t *next, *end; /* still to be read */
} pf_stream;

/* Both return whether there has been no fault so far. */
static inline bool pf_require(pf_stream *stream, bool holds) {
    PF_ASSERT(holds || stream->is_loading || stream->fault);
    if (PF_RARELY(!holds) && !stream->fault) stream->fault = PF_BAD_VALUE;
    return !stream->fault;
}

static inline bool pf_require_memory(pf_stream *stream, bool had) {
    if (!had && !stream->fault) stream->fault = PF_OUT_OF_MEMORY;
    return !stream->fault;
}

/* Is there something to be done with what was just read? */
static inline bool pf_has_loaded(const pf_stream *stream) {
    return stream->is_loading && !stream->fault;
}

/* These three take the value to save, and return it or the one that was loaded. */
uint64_t pf_sync_number(pf_stream *stream, uint64_t value, uint64_t most);
int64_t pf_sync_signed(pf_stream *stream, int64_t value, int64_t least, int64_t most);
uint64_t pf_sync_bits_of_real(pf_stream *stream, uint64_t bits);

static inline bool pf_sync_truth(pf_stream *stream, bool value) {
    return pf_sync_number(stream, value, 1);
}

/* The length of a list, each of whose items takes a byte or more. */
size_t pf_sync_count(pf_stream *stream, size_t count, size_t most);

/* Bytes to fill when saving, and to read when loading. NULL after a fault. */
uint8_t *pf_sync_bytes(pf_stream *stream, size_t count);

PF_INLINE void pf_sync_unsigned(pf_stream *stream, void *variable, size_t size, uint64_t most) {
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } as;
    if (size < sizeof most && most >> 8 * size) most = (UINT64_C(1) << 8 * size) - 1;
#define SYNC_AS(member, type)                                                                      \
    (memcpy(&(member), variable, sizeof(type)),                                                    \
     (member) = (type)pf_sync_number(stream, member, most),                                        \
     memcpy(variable, &(member), sizeof(type)))
    if (size == 1) SYNC_AS(as.u8, uint8_t);
    if (size == 2) SYNC_AS(as.u16, uint16_t);
    if (size == 4) SYNC_AS(as.u32, uint32_t);
    if (size == 8) SYNC_AS(as.u64, uint64_t);
#undef SYNC_AS
}

/* For a variable of any unsigned type, or an enumeration. */
#define PF_SYNC(stream, variable, most)                                                            \
    pf_sync_unsigned(stream, &(variable), sizeof(variable), most)

/* The most for a counter or a cost, which leaves room to add to it. */
#define PF_MOST_COUNTED (UINT64_C(1) << 62)
#define PF_SYNC_COUNTER(stream, variable) PF_SYNC(stream, variable, PF_MOST_COUNTED)

/* Up to twice that, or all ones, as for PF_NO_COST. */
static inline void pf_sync_cost(pf_stream *stream, uint64_t *cost) {
    *cost = pf_sync_number(stream, *cost + 1, 2 * PF_MOST_COUNTED) - 1;
}

static inline void pf_sync_flag(pf_stream *stream, bool *flag) {
    *flag = pf_sync_truth(stream, *flag);
}

static inline void pf_sync_int(pf_stream *stream, int32_t *variable, int32_t least, int32_t most) {
    *variable = (int32_t)pf_sync_signed(stream, *variable, least, most);
}

/* Never NaN. */
void pf_sync_real(pf_stream *stream, double *variable, double least, double most);

static inline void pf_sync_finite(pf_stream *stream, double *variable) {
    pf_sync_real(stream, variable, -DBL_MAX, DBL_MAX);
}

static inline void pf_sync_amount(pf_stream *stream, double *variable) {
    pf_sync_real(stream, variable, 0, DBL_MAX);
}

void pf_sync_array(pf_stream *stream, pf_memory *memory, void *items, size_t *count,
                   size_t *capacity, size_t item_size, size_t most);

/* The length of a PF_ARRAY. Loading gives it that many items, all zeros. */
#define PF_SYNC_ARRAY(stream, memory, array, most)                                                 \
    pf_sync_array(stream, memory, &(array).items, &(array).count, &(array).capacity,               \
                  sizeof *(array).items, most)

/* Unsigned numbers of `bits` bits each, up to 16, packed from the lowest bit of a byte on. */
void pf_sync_packed(pf_stream *stream, uint16_t *values, size_t count, unsigned bits);

#endif
