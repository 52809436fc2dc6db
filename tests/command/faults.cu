// Kernels that fault.
#include "scenario.h"
#include <cassert>
#include <cufft.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cucheck.h"

__global__ void idle() {}

__global__ void spin(long long cycles) {
  for (long long start = clock64(); clock64() - start < cycles;) {
  }
}

namespace filters {
template <class T> __global__ void scale(T *data, const T *gain, int count, float bias) {
  if (threadIdx.x < count) data[threadIdx.x] = data[threadIdx.x] * *gain + bias; // @scale_line
}
} // namespace filters

struct view {
  int width, height;
  float *pixels;
};

__global__ void clear(view image) { image.pixels[threadIdx.x] = 0; }

__device__ __forceinline__ void put(char *bytes, long at) {
  bytes[at] = 'x'; // @put_line
}

__global__ void poke(char *bytes, long at) {
  if (blockIdx.x == gridDim.x - 1 && threadIdx.x == blockDim.x - 1) put(bytes, at); // @poke_line
}

SCENARIO(null_argument) {
  float *data = allocate<float>(64);
  for (int i = 0; i < 20000; i++) idle<<<1, 1>>>();
  filters::scale<float><<<2, 64>>>(data, nullptr, 64, 0.5F); // @null_argument
  for (int i = 0; i < 100; i++) idle<<<1, 1>>>();
}

SCENARIO(checked_launch) {
  CUCHECK_LAUNCH(poke, 1, 1, 0, 0, nullptr, 0); // @checked_launch
  SYNC_CHECK();
}

SCENARIO(freed_argument) {
  char *bytes = nullptr;
  poke<<<1, 1>>>(allocate<char>(1), 0); // or loading the kernel would reuse the address
  cudaMalloc(&bytes, 64 << 20);         // @freed_allocated
  cudaFree(bytes);                      // @freed_freed
  poke<<<1, 1>>>(bytes, 0);             // @freed_argument
}

// The mapping stands for malloc, or a new thread, which may be given the addresses of a large buffer.
// The scenario's argument is an offset into it.
static char *freed_and_mapped_by_the_host() {
  poke<<<1, 1>>>(allocate<char>(1), 0);
  char *bytes = allocate<char>(64 << 20);
  cudaFree(bytes); // @freed_for_the_host
  REQUIRE(mmap(bytes, 1 << 20, PROT_READ, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == bytes);
  return bytes + strtol(program_words[2], nullptr, 10);
}

SCENARIO(reused_argument) { poke<<<1, 1>>>(freed_and_mapped_by_the_host(), 0); }
SCENARIO(reused_then_freed) { cudaFree(freed_and_mapped_by_the_host()); }
SCENARIO(reused_and_written) { *static_cast<volatile char *>(freed_and_mapped_by_the_host()) = 1; }

SCENARIO(reused_as_device_source) {
  char *destination = allocate<char>(8);
  cudaMemcpy(destination, freed_and_mapped_by_the_host(), 8, cudaMemcpyDeviceToDevice);
}

SCENARIO(reused_in_a_swapped_copy) {
  char *destination = allocate<char>(8);
  cudaMemcpy(destination, freed_and_mapped_by_the_host(), 8, cudaMemcpyDeviceToHost);
}

SCENARIO(reused_as_host_source) {
  char *too_small = allocate<char>(8);
  cudaMemcpy(too_small, freed_and_mapped_by_the_host(), 1 << 20, cudaMemcpyHostToDevice);
}

SCENARIO(host_in_struct) {
  clear<<<1, 32>>>({32, 1, static_cast<float *>(malloc(128))}); // @host_in_struct
}

SCENARIO(null_in_struct) { clear<<<1, 32>>>({32, 1, nullptr}); }

static void poke_in_graph(char *bytes) {
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  idle<<<1, 1, 0, stream>>>();
  poke<<<1, 1, 0, stream>>>(bytes, 0); // @graph_captured
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiateWithFlags(&exec, graph, 0);
  cudaGraphDestroy(graph);
  cudaFree(bytes);
  cudaGraphLaunch(exec, stream); // @graph
  cudaStreamSynchronize(stream);
}

SCENARIO(graph) { poke_in_graph(nullptr); }
SCENARIO(freed_after_capture) { poke_in_graph(allocate<char>(100)); }

SCENARIO(one_turn_of_a_loop) {
  char *volatile bytes[50] = {};
  for (int i = 0; i < 50; i++) bytes[i] = i == 7 ? nullptr : allocate<char>(100);
  for (int i = 0; i < 50; i++) poke<<<1, 1>>>(bytes[i], i);
}

__global__ void fill(char *begin, const char *end, const char *with) {
  while (begin < end) *begin++ = *with;
}

SCENARIO(end_meets_freed) {
  const int size = 2 << 20;
  char *first = allocate<char>(size), *second = allocate<char>(size), *low = first < second ? first : second;
  fill<<<1, 1>>>(low, low, low); // or loading the kernel would reuse the address
  cudaFree(low == first ? second : first);
  fill<<<1, 1>>>(low, low + size, nullptr);
}

SCENARIO(cufft) {
  static cufftComplex samples[4096];
  cufftHandle plan;
  cudaSetDevice(0);
  cufftPlan1d(&plan, 4096, CUFFT_C2C, 1);
  cufftExecC2C(plan, samples, samples, CUFFT_FORWARD); // @cufft
  cudaDeviceSynchronize();
}

SCENARIO(in_child) {
  if (!fork()) execl(program_words[0], program_words[0], "stray_store", nullptr);
  wait(nullptr);
}

// The thread is gone before its fault arrives.
SCENARIO(stray_store) {
  poke<<<157, 64>>>(nullptr, 35);
  cudaDeviceSynchronize();
}

SCENARIO(then_reset) {
  poke<<<1, 1>>>(nullptr, 35);
  cudaDeviceReset();
}

SCENARIO(then_quick_exit) {
  poke<<<1, 1>>>(nullptr, 35);
  _exit(0);
}

// Writes at the offset that is the second argument, in an allocation of 1000 bytes.
SCENARIO(write_at) {
  char *bytes = nullptr;
  cudaMalloc(&bytes, 1000); // @write_allocated
  poke<<<1, 1>>>(bytes, strtol(program_words[2], nullptr, 10));
  if (program_words[3]) cudaFree(bytes);
}

SCENARIO(small_use_after_free) {
  char *bytes = allocate<char>(100);
  cudaFree(bytes); // @small_freed
  allocate<char>(100);
  poke<<<1, 1>>>(bytes, 0);
}

__global__ void read_past(const int *from, int *to) {
  if (blockIdx.x == 3 && threadIdx.x == 5) *to = from[1024]; // @read_past_line
}
SCENARIO(read_past) { read_past<<<8, 32>>>(allocate<int>(1024), allocate<int>(1)); }

__global__ void misalign(int *at) {
  *at = 1; // @misaligned_line
}
SCENARIO(misaligned) { misalign<<<1, 1>>>(reinterpret_cast<int *>(allocate<char>(8) + 1)); }

__global__ void leave_shared(int at, int *result) {
  __shared__ int tile[32];
  tile[at] = 1; // @shared_line
  __syncthreads();
  *result = tile[0];
}
SCENARIO(shared) { leave_shared<<<1, 1>>>(1 << 20, allocate<int>(1)); }

__global__ void leave_local(int at, int *result) {
  volatile int row[32];
  row[at] = 1; // @local_line
  *result = row[0];
}
SCENARIO(local) { leave_local<<<1, 1>>>(1 << 20, allocate<int>(1)); }

__device__ __noinline__ int descend(int depth) {
  volatile int frame[64];
  frame[depth % 64] = depth;
  return depth ? descend(depth - 1) + frame[3] : 0;
}
__global__ void recurse(int depth, int *result) { *result = descend(depth); }
SCENARIO(stack) { recurse<<<1, 1>>>(100000, allocate<int>(1)); }

__global__ void insist(int value) {
  assert(value == 0); // @assert_line
}
SCENARIO(assertion) { insist<<<1, 1>>>(1); }

__global__ void guarded(int *row, int length) {
  row[CUCHECK_INDEX(threadIdx.x, length)] = 1; // @trap_line
}
SCENARIO(trap) { guarded<<<1, 64>>>(allocate<int>(40), 40); }

SCENARIO(whole_gpu) { filters::scale<float><<<4096, 1024>>>(nullptr, nullptr, 1024, 0); }
