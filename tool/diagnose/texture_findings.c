// Why the driver refused linear memory as a texture.
#include "tool/diagnose/findings.h"
#include "tool/diagnose/library_ids.h"
#include "tool/diagnose/memory_wording.h"

static void explain_pitch(cucheck_report *report, const texture_facts *texture) {
  size_t alignment = (size_t)texture->limit.pitch_alignment;
  if (!alignment || texture->pitch % alignment == 0) return;
  CUCHECK__SAY(report, CAUSE, texture_pitch,
               "pitchInBytes is %zu, but it must be a multiple of %zu (texturePitchAlignment)",
               texture->pitch, alignment);
  CUCHECK__SAY(report, NEXT, align_texture,
               "allocate with cudaMallocPitch and pass the pitch that it gives, or pad each row to "
               "%zu bytes",
               (texture->pitch / alignment + 1) * alignment);
}

static void explain_address(cucheck_report *report, incident_view *view) {
  const texture_facts *texture = &view->incident->texture;
  const cucheck__pointer *pointer = &texture->memory.pointer;
  size_t alignment = (size_t)texture->limit.alignment;
  if (pointer->place != CUCHECK__REACHABLE) {
    CUCHECK__SAY(report, CAUSE, unreachable_pointer, "devPtr is %s",
                 describe_pointer(view, &texture->memory, view->incident->device).text);
    explain_former_allocation(report, view, "devPtr", &texture->memory);
    return;
  }
  if (!alignment || pointer->address % alignment == 0) return;
  wording place = {""};
  if (pointer->size)
    CUCHECK__APPEND(place.text, "%s into %s", cucheck__bytes(pointer->address - pointer->base).text,
                    describe_allocation(view, &texture->memory).text);
  else
    CUCHECK__APPEND(place.text, "%#zx", (size_t)pointer->address);
  CUCHECK__SAY(report, CAUSE, texture_address,
               "devPtr must be a multiple of %zu (textureAlignment), but it is %s", alignment,
               place.text);
  CUCHECK__SAY(report, NEXT, align_texture,
               "start the texture %s earlier, and add that offset to the coordinates",
               cucheck__bytes(pointer->address % alignment).text);
}

static void explain_size(cucheck_report *report, const char *name, size_t value, int limit) {
  if (limit > 0 && value > (size_t)limit)
    CUCHECK__SAY(report, CAUSE, texture_size, "%s is %zu, and this device allows at most %d", name,
                 value, limit);
}

void explain_texture(cucheck_report *report, incident_view *view) {
  const texture_facts *texture = &view->incident->texture;
  if (texture->kind == OTHER_TEXTURE) return;
  explain_pitch(report, texture);
  explain_address(report, view);
  explain_size(report, "the width in texels", texture->width, texture->limit.width);
  explain_size(report, "the height", texture->height, texture->limit.height);
  explain_size(report, "pitchInBytes", texture->pitch, texture->limit.pitch);
}
