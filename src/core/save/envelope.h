/* The first bytes of a save, which tell a whole one from one that is cut off, damaged or newer.
 * docs/save-format.md has their layout. */
#ifndef PF_ENVELOPE_H
#define PF_ENVELOPE_H

#include "core/save/stream.h"

typedef enum { PF_WHOLE, PF_NOT_A_SAVE, PF_CUT_OFF, PF_DAMAGED, PF_NEWER } pf_condition;

/* Before and after all else is written. */
void pf_begin_envelope(pf_stream *stream);
void pf_seal_envelope(pf_stream *stream, size_t facts_end);

/* If the save that a stream is to read is whole, narrows the stream to its facts. */
pf_condition pf_open_envelope(pf_stream *stream);

#endif
