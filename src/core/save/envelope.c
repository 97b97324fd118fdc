#include "core/save/envelope.h"

/* Raise it with any change to the facts, and go on reading the formats before it. */
enum { FORMAT = 1 };

/* As in PNG, writing or reading a file as text spoils these bytes. */
static const uint8_t SIGNATURE[] = {0x89, 'P', 'F', 'S', '\r', '\n', 0x1A, '\n'};

/* Where each part begins. */
enum { LENGTH = 8, FACTS_END = 16, HEAD_SUM = 24, BODY_SUM = 28, BODY = 32 };

/* Adler-32. */
static uint32_t checksum(const uint8_t *bytes, size_t count) {
    enum { MODULUS = 65521, RUN = 16, RUNS_THAT_FIT = 1 << 14 };
    uint64_t sum = 1, sum_of_sums = 0;
    while (count > 0) {
        /* A run of bytes at once has no chain of additions to wait for. */
        for (size_t runs = 0; count >= RUN && runs < RUNS_THAT_FIT; runs++, count -= RUN) {
            uint16_t plain = 0, weighted = 0;
            for (unsigned i = 0; i < RUN; i++, bytes++) {
                plain = (uint16_t)(plain + *bytes);
                weighted = (uint16_t)(weighted + *bytes * (RUN - i));
            }
            sum_of_sums += RUN * sum + weighted;
            sum += plain;
        }
        for (; count > 0 && count < RUN; count--) sum_of_sums += sum += *bytes++;
        sum %= MODULUS;
        sum_of_sums %= MODULUS;
    }
    return (uint32_t)(sum_of_sums << 16 | sum);
}

static void put(uint8_t *bytes, size_t size, uint64_t value) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(value >> 8 * i);
}

static uint64_t get(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

void pf_begin_envelope(pf_stream *stream) {
    pf_sync_bytes(stream, BODY);
    pf_sync_number(stream, FORMAT, FORMAT);
}

void pf_seal_envelope(pf_stream *stream, size_t facts_end) {
    uint8_t *bytes = stream->written.items;
    size_t length = stream->written.count;
    memcpy(bytes, SIGNATURE, sizeof SIGNATURE);
    put(bytes + LENGTH, 8, length);
    put(bytes + FACTS_END, 8, facts_end);
    put(bytes + HEAD_SUM, 4, checksum(bytes, HEAD_SUM));
    put(bytes + BODY_SUM, 4, checksum(bytes + BODY, length - BODY));
}

/* A signature with a wrong byte or two is taken for a damaged one. */
static bool resembles_signature(const uint8_t *bytes, size_t length) {
    size_t alike = 0;
    for (size_t i = 0; i < sizeof SIGNATURE && i < length; i++) alike += bytes[i] == SIGNATURE[i];
    return alike >= pf_min_size(length, sizeof SIGNATURE / 2);
}

pf_condition pf_open_envelope(pf_stream *stream) {
    const uint8_t *bytes = stream->next;
    size_t length = (size_t)(stream->end - bytes);
    if (!resembles_signature(bytes, length)) return PF_NOT_A_SAVE;
    if (length < BODY) return PF_CUT_OFF;
    if (get(bytes + HEAD_SUM, 4) != checksum(bytes, HEAD_SUM)) return PF_DAMAGED;
    if (length < get(bytes + LENGTH, 8)) return PF_CUT_OFF;
    if (length > get(bytes + LENGTH, 8) ||
        get(bytes + BODY_SUM, 4) != checksum(bytes + BODY, length - BODY))
        return PF_DAMAGED;
    uint64_t facts_end = get(bytes + FACTS_END, 8);
    if (facts_end < BODY || facts_end > length) return PF_DAMAGED;
    stream->next = bytes + BODY;
    stream->end = bytes + facts_end;
    uint64_t format = pf_sync_number(stream, 0, UINT64_MAX);
    return format > FORMAT ? PF_NEWER : format ? PF_WHOLE : PF_DAMAGED;
}
