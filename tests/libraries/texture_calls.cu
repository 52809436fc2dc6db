// Textures over linear memory. Each mistake is on the line that is marked with its scenario's name.
#include "cucheck.h"
#include "tests/command/scenario.h"

static cudaResourceDesc image(float *pixels, size_t height, size_t pitch) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D = {pixels, cudaCreateChannelDesc<float>(), 650, height, pitch};
  return resource;
}

static const cudaTextureDesc sampling = {};
static cudaTextureObject_t texture;

SCENARIO(packed_rows) {
  cudaResourceDesc resource = image(allocate<float>(650 * 4), 4, 2600);
  CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr)); // @packed_rows
}

SCENARIO(offset_image) {
  cudaResourceDesc resource = image(allocate<float>(656 * 5) + 3, 4, 2624);
  cudaCreateTextureObject(&texture, &resource, &sampling, nullptr); // @offset_image
}

SCENARIO(tall_image) {
  cudaResourceDesc resource = image(allocate<float>(656), 1 << 20, 2624);
  cudaCreateTextureObject(&texture, &resource, &sampling, nullptr); // @tall_image
}

SCENARIO(correct_texture) {
  cudaResourceDesc resource = image(allocate<float>(656 * 4), 4, 2624);
  OK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
}
