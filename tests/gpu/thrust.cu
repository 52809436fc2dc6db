// Thrust launches through the same stubs. This file is compiled with relocatable device code.
#include "scenario.h"

#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/sequence.h>

static __global__ void relocatable(int *p) { *p = 1; }

SCENARIO(thrust_is_undisturbed) {
  thrust::device_vector<int> numbers(1000);
  thrust::sequence(numbers.begin(), numbers.end());
  REQUIRE(thrust::reduce(numbers.begin(), numbers.end()) == 499500);
  relocatable<<<1, 1>>>(nullptr);
  CHECK(cudaDeviceSynchronize());
}
