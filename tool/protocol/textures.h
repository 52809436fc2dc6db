// What is known of linear memory that the driver refused as a texture.
#pragma once
#include "tool/protocol/memory.h"

typedef enum { OTHER_TEXTURE, LINEAR_TEXTURE, PITCHED_TEXTURE } texture_kind;

typedef struct {
  texture_kind kind;
  memory_facts memory;
  size_t width, height, pitch; // A linear texture has only a width. The pitch is in bytes.
  struct {
    int alignment, pitch_alignment, width, height, pitch;
  } limit;
} texture_facts;
