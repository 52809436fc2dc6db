// nvcc -I. -arch=native examples/diffusion.c kernels/update_points.cu -o diffusion
// Three balls of dye, one in each of x, y and z of a float4, spread through a 480x240x240 field.
// The middle slice is written as a PPM image: before on the left, after on the right.
#include "cucheck.h"
#include "kernels/update_points.h"

enum { NX = 480, NY = 240, NZ = 240, RADIUS = 60, STEPS = 1000, STEPS_PER_CHECK = 100 };
static const float RATE = 0.16F; // above 1/6 the steps are unstable

typedef float4 slice[NY][NX];
static slice staged, before, after;

static float ball(int x, int y, int z, int centre_x) {
  int dx = x - centre_x, dy = y - NY / 2, dz = z - NZ / 2;
  return dx * dx + dy * dy + dz * dz <= RADIUS * RADIUS ? 1 : 0;
}

static void drop_dye(slice *field) {
  for (int z = 0; z < NZ; z++) {
    for (int y = 0; y < NY; y++)
      for (int x = 0; x < NX; x++)
        staged[y][x] = (float4){ball(x, y, z, 160), ball(x, y, z, 240), ball(x, y, z, 320), 0};
    CHECK(cudaMemcpy(field + z, staged, sizeof staged, cudaMemcpyHostToDevice));
  }
}

static void write_row(FILE *image, const float4 *row) {
  for (int x = 0; x < NX; x++)
    fprintf(image, "%c%c%c", (int)(255 * row[x].x), (int)(255 * row[x].y), (int)(255 * row[x].z));
}

static int write_image(const char *path) {
  FILE *image = fopen(path, "wb");
  if (!image) return -1;
  fprintf(image, "P6\n%d %d\n255\n", 2 * NX, NY);
  for (int y = 0; y < NY; y++) {
    write_row(image, before[y]);
    write_row(image, after[y]);
  }
  int failed = ferror(image);
  return fclose(image) || failed;
}

int main(int argc, char **argv) {
  if (argc != 2 || argv[1][0] == '-') {
    fprintf(stderr, "usage: %s IMAGE.ppm\n", argv[0]);
    return 2;
  }
  void *current, *next;
  CHECK(cudaMalloc(&current, NZ * sizeof(slice)));
  CHECK(cudaMalloc(&next, NZ * sizeof(slice)));
  drop_dye(current);
  CHECK(cudaMemcpy(before, (slice *)current + NZ / 2, sizeof before, cudaMemcpyDeviceToHost));

  for (int step = 1; step <= STEPS; step++) {
    CHECK(update_points(next, current, NX, NY, NZ, RATE, NULL));
    void *done = next;
    next = current;
    current = done;
    if (step % STEPS_PER_CHECK) continue;
    // The host runs ahead of the GPU. Waiting now and then makes the progress true, and bounds
    // where a fault began.
    SYNC_CHECK();
    printf("step %d of %d\n", step, STEPS);
    fflush(stdout);
  }

  CHECK(cudaMemcpy(after, (slice *)current + NZ / 2, sizeof after, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(current));
  CHECK(cudaFree(next));
  if (write_image(argv[1])) {
    perror(argv[1]);
    return 1;
  }
  printf("wrote %s\n", argv[1]);
}
