#include "core/save/stream.h"

#include <math.h>

/* A number is written seven bits a byte, lowest first (LEB128). */
enum { MORE = 0x80, LONGEST_NUMBER = 10 };

static bool reserve(pf_stream *stream, size_t extra) {
    return pf_require_memory(
        stream, PF_RESERVE(&stream->memory, stream->written, stream->written.count + extra));
}

static void write_number(pf_stream *stream, uint64_t value) {
    if (!reserve(stream, LONGEST_NUMBER)) return;
    uint8_t *next = stream->written.items + stream->written.count;
    for (; value >= MORE; value >>= 7) *next++ = (uint8_t)(value | MORE);
    *next++ = (uint8_t)value;
    stream->written.count = (size_t)(next - stream->written.items);
}

static uint64_t read_number(pf_stream *stream) {
    uint64_t value = 0;
    for (unsigned shift = 0; pf_require(stream, stream->next < stream->end && shift < 64);
         shift += 7) {
        uint8_t byte = *stream->next++;
        value |= (uint64_t)(byte & ~MORE) << shift;
        if (byte < MORE) break;
    }
    return value;
}

PF_NOINLINE uint64_t sync_any_number(pf_stream *stream, uint64_t value, uint64_t most) {
    if (stream->is_loading)
        value = read_number(stream);
    else
        write_number(stream, value);
    return pf_require(stream, value <= most) || !stream->is_loading ? value : 0;
}

/* Most numbers take one byte. */
uint64_t pf_sync_number(pf_stream *stream, uint64_t value, uint64_t most) {
    uint64_t most_short = most < MORE ? most : MORE - 1;
    if (stream->is_loading) {
        if (!stream->fault && stream->next < stream->end && *stream->next <= most_short)
            return *stream->next++;
    } else if (value <= most_short && stream->written.count < stream->written.capacity) {
        return stream->written.items[stream->written.count++] = (uint8_t)value;
    }
    return sync_any_number(stream, value, most);
}

/* 0, -1, 1, -2 and so on become 0, 1, 2, 3. */
int64_t pf_sync_signed(pf_stream *stream, int64_t value, int64_t least, int64_t most) {
    uint64_t twice = (uint64_t)value << 1;
    uint64_t folded = pf_sync_number(stream, value < 0 ? ~twice : twice, UINT64_MAX);
    value = folded & 1 ? -(int64_t)(folded >> 1) - 1 : (int64_t)(folded >> 1);
    return pf_require(stream, value >= least && value <= most) || !stream->is_loading ? value
                                                                                      : least;
}

static uint64_t reverse_bytes(uint64_t bits) {
    uint64_t reversed = 0;
    for (unsigned i = 0; i < 8; i++) reversed |= (bits >> 8 * i & 0xFF) << (56 - 8 * i);
    return reversed;
}

/* With its bytes reversed, a round number is a small one. */
uint64_t pf_sync_bits_of_real(pf_stream *stream, uint64_t bits) {
    return reverse_bytes(pf_sync_number(stream, reverse_bytes(bits), UINT64_MAX));
}

void pf_sync_real(pf_stream *stream, double *variable, double least, double most) {
    uint64_t bits;
    memcpy(&bits, variable, sizeof bits);
    bits = pf_sync_bits_of_real(stream, bits);
    memcpy(variable, &bits, sizeof bits);
    if (!pf_require(stream, *variable >= least && *variable <= most) && stream->is_loading)
        *variable = fmin(fmax(0, least), most);
}

static size_t bytes_left(const pf_stream *stream) { return (size_t)(stream->end - stream->next); }

size_t pf_sync_count(pf_stream *stream, size_t count, size_t most) {
    count = (size_t)pf_sync_number(stream, count, most);
    return !stream->is_loading || pf_require(stream, count <= bytes_left(stream)) ? count : 0;
}

uint8_t *pf_sync_bytes(pf_stream *stream, size_t count) {
    if (stream->is_loading) {
        if (!pf_require(stream, count <= bytes_left(stream))) return NULL;
        return (uint8_t *)(stream->next += count) - count;
    }
    if (!reserve(stream, count)) return NULL;
    return stream->written.items + (stream->written.count += count) - count;
}

void pf_sync_array(pf_stream *stream, pf_memory *memory, void *items, size_t *count,
                   size_t *capacity, size_t item_size, size_t most) {
    size_t synced = pf_sync_count(stream, *count, most);
    if (!stream->is_loading) return;
    *count = 0;
    if (!synced ||
        !pf_require_memory(stream, synced <= *capacity ||
                                       pf_grow(memory, items, capacity, synced, item_size)))
        return;
    void *block;
    memcpy(&block, items, sizeof block);
    memset(block, 0, synced * item_size);
    *count = synced;
}

static void pack(uint8_t *bytes, const uint16_t *values, size_t count, unsigned bits) {
    uint64_t held = 0;
    unsigned filled = 0;
    for (size_t i = 0; i < count; i++) {
        held |= (uint64_t)values[i] << filled;
        if ((filled += bits) < 32) continue;
        for (unsigned byte = 0; byte < 4; byte++) *bytes++ = (uint8_t)(held >> 8 * byte);
        held >>= 32;
        filled -= 32;
    }
    for (unsigned done = 0; done < filled; done += 8) *bytes++ = (uint8_t)(held >> done);
}

static void unpack(const uint8_t *bytes, uint16_t *values, size_t count, unsigned bits) {
    uint32_t held = 0, mask = (1U << bits) - 1;
    unsigned filled = 0;
    for (size_t i = 0; i < count; i++, held >>= bits, filled -= bits) {
        for (; filled < bits; filled += 8) held |= (uint32_t)*bytes++ << filled;
        values[i] = (uint16_t)(held & mask);
    }
}

void pf_sync_packed(pf_stream *stream, uint16_t *values, size_t count, unsigned bits) {
    uint8_t *bytes = pf_sync_bytes(stream, (count * bits + 7) / 8);
    if (!bytes) return;
    /* Landmarks take megabytes, and their loops are vectorised. */
    if (bits == 16 && stream->is_loading)
        for (size_t i = 0; i < count; i++)
            values[i] = (uint16_t)(bytes[2 * i] | bytes[2 * i + 1] << 8);
    else if (bits == 16)
        for (size_t i = 0; i < count; i++)
            bytes[2 * i] = (uint8_t)values[i], bytes[2 * i + 1] = (uint8_t)(values[i] >> 8);
    else if (stream->is_loading)
        unpack(bytes, values, count, bits);
    else
        pack(bytes, values, count, bits);
}
