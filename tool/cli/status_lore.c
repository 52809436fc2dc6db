#include "tool/cli/status_lore.h"
#include "src/model/status.h"

static const struct {
  int library, code;
  const char *causes;
} lore[] = {
    {CUCHECK_CUDA, 1,
     "a copy longer than its buffer or in the wrong direction; a second free; a launch shape over "
     "a limit"},
    {CUCHECK_CUDA, 2, "a leak; another process on the GPU; a size that overflowed an int"},
    {CUCHECK_CUDA, 3, "CUDA was used before a fork and again in the child"},
    {CUCHECK_CUDA, 4,
     "a static destructor or exit handler calls CUDA; a free there can be ignored"},
    {CUCHECK_CUDA, 9, "too many threads a block; a zero or oversized side; grid and block swapped"},
    {CUCHECK_CUDA, 12, "a width in bytes larger than the pitch; a pitch given in elements"},
    {CUCHECK_CUDA, 13,
     "passing a variable's name as a string, or its address with &, in place of the variable"},
    {CUCHECK_CUDA, 21, "the arguments of cudaMemcpy are out of order"},
    {CUCHECK_CUDA, 34,
     "the toolkit's stubs folder is in LD_LIBRARY_PATH or the program's run path"},
    {CUCHECK_CUDA, 35,
     "no driver at all; a container started without the GPU; a driver older than the toolkit"},
    {CUCHECK_CUDA, 46, "the GPU is in exclusive mode and in use; cudaDeviceReset after a fault"},
    {CUCHECK_CUDA, 98, "the pointer is not a __global__ function; device code was not linked"},
    {CUCHECK_CUDA, 100,
     "CUDA_VISIBLE_DEVICES hides every GPU; the job was given none; the kernel module is not "
     "loaded"},
    {CUCHECK_CUDA, 101,
     "a device number past those in CUDA_VISIBLE_DEVICES, which are renumbered from 0"},
    {CUCHECK_CUDA, 201, "a driver call on a thread that has made no context current"},
    {CUCHECK_CUDA, 209, "-arch or -gencode names another GPU, and no usable PTX was kept"},
    {CUCHECK_CUDA, 214, "failing memory; see nvidia-smi -q -d ECC"},
    {CUCHECK_CUDA, 217, "the two GPUs have no direct link; ask cudaDeviceCanAccessPeer first"},
    {CUCHECK_CUDA, 222,
     "PTX from a newer toolkit; compile for this GPU's own architecture, or update the driver"},
    {CUCHECK_CUDA, 400,
     "a destroyed stream or event; one of another device; timing an event that was never recorded"},
    {CUCHECK_CUDA, 600,
     "a query of work that is still running, which is an answer and not a failure"},
    {CUCHECK_CUDA, 700,
     "in an earlier kernel: an index out of bounds, or a NULL, host or freed pointer; try cucheck "
     "line"},
    {CUCHECK_CUDA, 701,
     "registers a thread times threads a block is too many; use a smaller block"},
    {CUCHECK_CUDA, 702,
     "a kernel of several seconds on a GPU that drives a display; an endless loop"},
    {CUCHECK_CUDA, 704, "two parts of a program each enable it, which is harmless"},
    {CUCHECK_CUDA, 709, "a stream or handle was used after cudaDeviceReset"},
    {CUCHECK_CUDA, 710, "an assert in an earlier kernel; its message is on stderr"},
    {CUCHECK_CUDA, 714, "deep recursion; an overrun of a local array"},
    {CUCHECK_CUDA, 715,
     "a call through a bad function pointer; misuse of a barrier or of a warp-wide instruction"},
    {CUCHECK_CUDA, 716,
     "a cast to a wider type such as float4; shared memory carved up at odd offsets"},
    {CUCHECK_CUDA, 717,
     "an atomic on a local variable; a pointer to shared memory kept past its kernel"},
    {CUCHECK_CUDA, 718,
     "a host function's address, or a host object's virtual function, called on the device"},
    {CUCHECK_CUDA, 719,
     "__trap() or a guard in an earlier kernel; on old toolkits, any bad access"},
    {CUCHECK_CUDA, 720,
     "the grid was not sized with cudaOccupancyMaxActiveBlocksPerMultiprocessor"},
    {CUCHECK_CUDA, 802, "nvidia-fabricmanager is not running, or its version is not the driver's"},
    {CUCHECK_CUDA, 803, "the driver was updated and the machine not restarted"},
    {CUCHECK_CUDA, 900, "a wait, cudaMalloc or cudaFree, on any thread, during a capture"},
    {CUCHECK_CUDA, 901, "an earlier call failed during the capture; look for the first failure"},
    {CUCHECK_CUDA, 906, "a launch or copy without a stream argument during a capture"},
    {CUCHECK_CUDA, 999,
     "a driver in a bad state, as after suspend; the nvidia-uvm module is not loaded"},
    {CUCHECK_CUFFT, 1, "the planning call failed unchecked; the plan was destroyed"},
    {CUCHECK_CUFFT, 2,
     "plans that are never destroyed; a size with large prime factors, which needs much more work "
     "space"},
    {CUCHECK_CUFFT, 4, "a NULL pointer; an execution call that does not match the plan's type"},
    {CUCHECK_CUFFT, 5, "an earlier kernel's fault; no usable driver; too little memory"},
    {CUCHECK_CUFFT, 6,
     "an earlier kernel's fault; a thread with no context; a plan from before cudaDeviceReset"},
    {CUCHECK_CUFFT, 8, "a size or batch that is zero, negative or overflowed an int"},
    {CUCHECK_CUBLAS, 1,
     "no cublasCreate or cublasInit; a full GPU; no usable driver; an earlier kernel's fault"},
    {CUCHECK_CUBLAS, 3, "too little free memory; a handle created for every call"},
    {CUCHECK_CUBLAS, 7,
     "a leading dimension below the number of rows, often from thinking in row-major order"},
    {CUCHECK_CUBLAS, 11,
     "host and device pointers swapped; a copy longer than its buffer; an earlier kernel's fault"},
    {CUCHECK_CUBLAS, 13,
     "an earlier kernel's fault; a host pointer where a device pointer belongs"},
    {CUCHECK_CUBLAS, 14,
     "an earlier kernel's fault; a result pointer that does not match the pointer mode"},
    {CUCHECK_CUBLAS, 15,
     "a mix of data and compute types, or an alignment, that the routine does not have"},
};

const char *usual_causes(int library, int code) {
  for (int i = 0; i < CUCHECK__COUNT(lore); i++)
    if (lore[i].library == library && lore[i].code == code) return lore[i].causes;
  return NULL;
}

int renumbered(long old) {
  static const short today[] = {
      [1] = 52,   [4] = 719,  [5] = 53,   [6] = 702,  [7] = 701,  [8] = 98,   [10] = 101,
      [11] = 1,   [14] = 205, [15] = 206, [29] = 4,   [30] = 999, [33] = 400, [34] = 600,
      [36] = 708, [38] = 100, [39] = 214, [40] = 302, [41] = 303, [42] = 215, [47] = 200,
      [48] = 209, [50] = 704, [51] = 705, [54] = 216, [55] = 5,   [56] = 6,   [57] = 7,
      [58] = 8,   [59] = 710, [60] = 711, [61] = 712, [62] = 713, [63] = 304, [64] = 217,
      [70] = 800, [71] = 801, [72] = 714, [73] = 715, [74] = 716, [75] = 717, [76] = 718,
      [77] = 700, [78] = 218, [79] = 219, [80] = 220, [81] = 221, [82] = 720};
  return old >= 0 && old < CUCHECK__COUNT(today) ? today[old] : 0;
}
