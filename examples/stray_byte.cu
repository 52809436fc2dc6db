// nvcc -I. -arch=native examples/stray_byte.cu -o stray_byte
// One thread in ten thousand writes one byte to address 0x23. It reads past the end of a table of
// pointers, finds a zero there, and adds 35. CUCHECK_INDEX stops it at that read, and gives the
// line, thread, index and bound.
#include "cucheck.h"
#include "story.h"

constexpr int SAMPLES = 10000, ROWS = 16, COLUMN = 0x23, ROW_BYTES = 64, BLOCK = 64;

// Scores run from 0 to SAMPLES - 1, and each marks the row for its share of `range`.
__global__ void mark_rows(char *const *rows, int range) {
  int score = blockIdx.x * blockDim.x + threadIdx.x;
  if (score < SAMPLES) rows[CUCHECK_INDEX(score * ROWS / range, ROWS)][COLUMN] = 1;
}

int main(int argc, char **argv) {
  // The mistake: dividing by the highest score sends that one score to row 16 of 16.
  int range = is_fixed(argc, argv) ? SAMPLES : SAMPLES - 1;

  char marks[ROWS][ROW_BYTES], *storage, *starts[ROWS], **rows;
  CHECK(cudaMalloc(&storage, sizeof marks));
  CHECK(cudaMemset(storage, 0, sizeof marks));
  for (int row = 0; row < ROWS; row++)
    starts[row] = storage + row * ROW_BYTES;
  CHECK(cudaMalloc(&rows, sizeof starts));
  CHECK(cudaMemcpy(rows, starts, sizeof starts, cudaMemcpyHostToDevice));

  mark_rows<<<cucheck_grid(SAMPLES, BLOCK), BLOCK>>>(rows, range);
  CHECK(cudaDeviceSynchronize());

  int marked = 0;
  CHECK(cudaMemcpy(marks, storage, sizeof marks, cudaMemcpyDeviceToHost));
  for (const char *row : marks)
    marked += row[COLUMN];
  printf("%d of %d rows are marked\n", marked, ROWS);
  CHECK(cudaFree(rows));
  CHECK(cudaFree(storage));
}
