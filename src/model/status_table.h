// Every status of every library. This file is data alone.
#pragma once

// clang-format off
// S(number, name, property, sentence). The numbers stand here because a toolkit may lack a name.
#define CUCHECK__CUDA_STATUSES(S) \
  S(0, cudaSuccess, PLAIN, "no error") \
  S(1, cudaErrorInvalidValue, BAD_SHAPE, "an argument is outside what the call accepts") \
  S(2, cudaErrorMemoryAllocation, NO_MEMORY, "there is not enough memory for the request") \
  S(3, cudaErrorInitializationError, START_UP, "CUDA could not start in this process") \
  S(4, cudaErrorCudartUnloading, PLAIN, "the CUDA runtime has shut down, as it does at exit") \
  S(5, cudaErrorProfilerDisabled, PLAIN, "") \
  S(6, cudaErrorProfilerNotInitialized, OBSOLETE, "the runtime no longer returns this status") \
  S(7, cudaErrorProfilerAlreadyStarted, OBSOLETE, "the runtime no longer returns this status") \
  S(8, cudaErrorProfilerAlreadyStopped, OBSOLETE, "the runtime no longer returns this status") \
  S(9, cudaErrorInvalidConfiguration, BAD_SHAPE, \
    "the launch asks for a shape that the device cannot run") \
  S(10, cudaErrorVersionTranslation, PLAIN, \
    "the driver gave graph node parameters that this older runtime cannot read") \
  S(12, cudaErrorInvalidPitchValue, PLAIN, "a pitch is smaller than the row, or too large") \
  S(13, cudaErrorInvalidSymbol, PLAIN, \
    "the address is not that of a __device__ or __constant__ variable") \
  S(16, cudaErrorInvalidHostPointer, OBSOLETE, "the runtime no longer returns this status") \
  S(17, cudaErrorInvalidDevicePointer, OBSOLETE, "the runtime no longer returns this status") \
  S(18, cudaErrorInvalidTexture, PLAIN, "the texture is not valid") \
  S(19, cudaErrorInvalidTextureBinding, PLAIN, "") \
  S(20, cudaErrorInvalidChannelDescriptor, PLAIN, "the channel format is not valid") \
  S(21, cudaErrorInvalidMemcpyDirection, PLAIN, "the copy's direction is not valid") \
  S(22, cudaErrorAddressOfConstant, PLAIN, "") \
  S(23, cudaErrorTextureFetchFailed, PLAIN, "") \
  S(24, cudaErrorTextureNotBound, PLAIN, "") \
  S(25, cudaErrorSynchronizationError, PLAIN, "") \
  S(26, cudaErrorInvalidFilterSetting, PLAIN, "") \
  S(27, cudaErrorInvalidNormSetting, PLAIN, "") \
  S(28, cudaErrorMixedDeviceExecution, PLAIN, "") \
  S(31, cudaErrorNotYetImplemented, PLAIN, "") \
  S(32, cudaErrorMemoryValueTooLarge, PLAIN, "") \
  S(34, cudaErrorStubLibrary, START_UP, \
    "the toolkit's link-time stub was loaded in place of the driver") \
  S(35, cudaErrorInsufficientDriver, START_UP, "no driver is installed that this program can use") \
  S(36, cudaErrorCallRequiresNewerDriver, PLAIN, "this call needs a newer driver") \
  S(37, cudaErrorInvalidSurface, PLAIN, "") \
  S(43, cudaErrorDuplicateVariableName, PLAIN, "") \
  S(44, cudaErrorDuplicateTextureName, PLAIN, "") \
  S(45, cudaErrorDuplicateSurfaceName, PLAIN, "") \
  S(46, cudaErrorDevicesUnavailable, START_UP, \
    "the GPU is held exclusively by another process, or was lost to a fault") \
  S(49, cudaErrorIncompatibleDriverContext, PLAIN, \
    "the current driver context does not suit the runtime") \
  S(52, cudaErrorMissingConfiguration, PLAIN, \
    "a kernel was called without a launch configuration") \
  S(53, cudaErrorPriorLaunchFailure, PLAIN, "") \
  S(65, cudaErrorLaunchMaxDepthExceeded, PLAIN, "kernels launched kernels too many levels deep") \
  S(66, cudaErrorLaunchFileScopedTex, PLAIN, "") \
  S(67, cudaErrorLaunchFileScopedSurf, PLAIN, "") \
  S(68, cudaErrorSyncDepthExceeded, PLAIN, "") \
  S(69, cudaErrorLaunchPendingCountExceeded, PLAIN, \
    "too many launches from device code are pending") \
  S(98, cudaErrorInvalidDeviceFunction, PLAIN, \
    "the function is not a kernel that this device can run") \
  S(100, cudaErrorNoDevice, START_UP, "no GPU is visible to this process") \
  S(101, cudaErrorInvalidDevice, PLAIN, "there is no such device, or it cannot do this") \
  S(102, cudaErrorDeviceNotLicensed, START_UP, "this virtual GPU has no valid licence") \
  S(103, cudaErrorSoftwareValidityNotEstablished, START_UP, \
    "the runtime or the driver failed its self-test") \
  S(127, cudaErrorStartupFailure, START_UP, "the CUDA runtime failed to start") \
  S(200, cudaErrorInvalidKernelImage, PLAIN, "the device code is damaged or of the wrong kind") \
  S(201, cudaErrorDeviceUninitialized, PLAIN, "this thread has no valid CUDA context") \
  S(205, cudaErrorMapBufferObjectFailed, PLAIN, "a graphics buffer could not be mapped") \
  S(206, cudaErrorUnmapBufferObjectFailed, PLAIN, "") \
  S(207, cudaErrorArrayIsMapped, PLAIN, "") \
  S(208, cudaErrorAlreadyMapped, PLAIN, "") \
  S(209, cudaErrorNoKernelImageForDevice, PLAIN, \
    "the program holds no code that this GPU can run") \
  S(210, cudaErrorAlreadyAcquired, PLAIN, "") \
  S(211, cudaErrorNotMapped, PLAIN, "") \
  S(212, cudaErrorNotMappedAsArray, PLAIN, "") \
  S(213, cudaErrorNotMappedAsPointer, PLAIN, "") \
  S(214, cudaErrorECCUncorrectable, STICKY, \
    "the GPU's memory has an error that ECC cannot correct") \
  S(215, cudaErrorUnsupportedLimit, PLAIN, "this device does not have that limit") \
  S(216, cudaErrorDeviceAlreadyInUse, PLAIN, "another thread holds the device exclusively") \
  S(217, cudaErrorPeerAccessUnsupported, PLAIN, \
    "these two devices cannot reach each other's memory") \
  S(218, cudaErrorInvalidPtx, PLAIN, "the driver could not compile the PTX") \
  S(219, cudaErrorInvalidGraphicsContext, PLAIN, "") \
  S(220, cudaErrorNvlinkUncorrectable, STICKY, "an NVLink transfer failed beyond repair") \
  S(221, cudaErrorJitCompilerNotFound, PLAIN, "the driver's PTX compiler is not installed") \
  S(222, cudaErrorUnsupportedPtxVersion, PLAIN, \
    "the PTX comes from a toolkit newer than the driver") \
  S(223, cudaErrorJitCompilationDisabled, PLAIN, "PTX compilation is needed but switched off") \
  S(224, cudaErrorUnsupportedExecAffinity, PLAIN, "") \
  S(225, cudaErrorUnsupportedDevSideSync, PLAIN, "") \
  S(226, cudaErrorContained, STICKY, \
    "the GPU stopped after a bad peer access or a hardware error") \
  S(227, cudaErrorInsufficientLoaderVersion, PLAIN, "the device code needs a newer loader") \
  S(300, cudaErrorInvalidSource, PLAIN, "") \
  S(301, cudaErrorFileNotFound, PLAIN, "a file was not found") \
  S(302, cudaErrorSharedObjectSymbolNotFound, PLAIN, "") \
  S(303, cudaErrorSharedObjectInitFailed, PLAIN, \
    "a shared library of CUDA could not be initialised") \
  S(304, cudaErrorOperatingSystem, PLAIN, "a call to the operating system failed") \
  S(400, cudaErrorInvalidResourceHandle, PLAIN, \
    "a stream, event or other handle is not valid here") \
  S(401, cudaErrorIllegalState, PLAIN, "the object is in the wrong state for this call") \
  S(402, cudaErrorLossyQuery, PLAIN, "") \
  S(500, cudaErrorSymbolNotFound, PLAIN, "no kernel or variable has that name") \
  S(600, cudaErrorNotReady, PLAIN, "the work has not finished yet") \
  S(700, cudaErrorIllegalAddress, KERNEL_FAULT, "a kernel touched memory it cannot reach") \
  S(701, cudaErrorLaunchOutOfResources, BAD_SHAPE, \
    "the launch needs more registers than the device has, or has too many arguments") \
  S(702, cudaErrorLaunchTimeout, KERNEL_FAULT, "a kernel ran past the watchdog's time limit") \
  S(703, cudaErrorLaunchIncompatibleTexturing, PLAIN, "") \
  S(704, cudaErrorPeerAccessAlreadyEnabled, PLAIN, "peer access to that device is already on") \
  S(705, cudaErrorPeerAccessNotEnabled, PLAIN, "peer access to that device is not on") \
  S(708, cudaErrorSetOnActiveProcess, PLAIN, \
    "this setting must be made before the device is first used") \
  S(709, cudaErrorContextIsDestroyed, PLAIN, "the thread's context was destroyed") \
  S(710, cudaErrorAssert, KERNEL_FAULT, "an assert failed in a kernel") \
  S(711, cudaErrorTooManyPeers, PLAIN, "the device has no room for another peer") \
  S(712, cudaErrorHostMemoryAlreadyRegistered, PLAIN, "that host memory is already registered") \
  S(713, cudaErrorHostMemoryNotRegistered, PLAIN, "that host memory is not registered") \
  S(714, cudaErrorHardwareStackError, KERNEL_FAULT, \
    "a kernel overflowed or corrupted its call stack") \
  S(715, cudaErrorIllegalInstruction, KERNEL_FAULT, "a kernel ran an illegal instruction") \
  S(716, cudaErrorMisalignedAddress, KERNEL_FAULT, \
    "a kernel used an address that is not aligned for its type") \
  S(717, cudaErrorInvalidAddressSpace, KERNEL_FAULT, \
    "a kernel used an address from the wrong memory space") \
  S(718, cudaErrorInvalidPc, KERNEL_FAULT, "a kernel jumped to an invalid address") \
  S(719, cudaErrorLaunchFailure, KERNEL_FAULT, "a kernel trapped or crashed") \
  S(720, cudaErrorCooperativeLaunchTooLarge, PLAIN, \
    "the cooperative grid has more blocks than can run at once") \
  S(721, cudaErrorTensorMemoryLeak, KERNEL_FAULT, \
    "a kernel ended without freeing its tensor memory") \
  S(800, cudaErrorNotPermitted, PLAIN, "the operation is not permitted here") \
  S(801, cudaErrorNotSupported, PLAIN, "this device or system does not support the operation") \
  S(802, cudaErrorSystemNotReady, START_UP, \
    "the system is not ready; on NVSwitch machines the fabric manager must run") \
  S(803, cudaErrorSystemDriverMismatch, START_UP, \
    "the kernel module and the driver library are of different versions") \
  S(804, cudaErrorCompatNotSupportedOnDevice, START_UP, \
    "the forward-compatibility driver does not support this GPU") \
  S(805, cudaErrorMpsConnectionFailed, START_UP, "the MPS server could not be reached") \
  S(806, cudaErrorMpsRpcFailure, START_UP, "a request to the MPS server failed") \
  S(807, cudaErrorMpsServerNotReady, START_UP, "the MPS server is not ready for new clients") \
  S(808, cudaErrorMpsMaxClientsReached, START_UP, "the MPS server has no room for another client") \
  S(809, cudaErrorMpsMaxConnectionsReached, START_UP, \
    "the MPS server has no room for another connection") \
  S(810, cudaErrorMpsClientTerminated, STICKY, "the MPS server ended this client") \
  S(811, cudaErrorCdpNotSupported, PLAIN, "") \
  S(812, cudaErrorCdpVersionMismatch, PLAIN, "") \
  S(900, cudaErrorStreamCaptureUnsupported, PLAIN, \
    "this call is not allowed during a graph capture") \
  S(901, cudaErrorStreamCaptureInvalidated, PLAIN, "an earlier error spoiled this graph capture") \
  S(902, cudaErrorStreamCaptureMerge, PLAIN, "the call would merge two separate graph captures") \
  S(903, cudaErrorStreamCaptureUnmatched, PLAIN, "the capture did not begin in this stream") \
  S(904, cudaErrorStreamCaptureUnjoined, PLAIN, \
    "a stream forked during the capture was never joined") \
  S(905, cudaErrorStreamCaptureIsolation, PLAIN, \
    "the call would make a capture depend on work outside it") \
  S(906, cudaErrorStreamCaptureImplicit, PLAIN, \
    "the legacy default stream was used during a graph capture") \
  S(907, cudaErrorCapturedEvent, PLAIN, "the event was last recorded inside a graph capture") \
  S(908, cudaErrorStreamCaptureWrongThread, PLAIN, \
    "the capture must end in the thread that began it") \
  S(909, cudaErrorTimeout, PLAIN, "the wait timed out") \
  S(910, cudaErrorGraphExecUpdateFailure, PLAIN, \
    "the graph changed in a way that an update cannot apply") \
  S(911, cudaErrorExternalDevice, MAY_STICK, "a device outside CUDA reported an error") \
  S(912, cudaErrorInvalidClusterSize, BAD_SHAPE, \
    "the cluster size does not suit the kernel or the device") \
  S(913, cudaErrorFunctionNotLoaded, PLAIN, "") \
  S(914, cudaErrorInvalidResourceType, PLAIN, "") \
  S(915, cudaErrorInvalidResourceConfiguration, PLAIN, "") \
  S(917, cudaErrorStreamDetached, PLAIN, \
    "the stream is detached, as after its green context is destroyed") \
  S(918, cudaErrorGraphRecaptureFailure, PLAIN, "capturing the graph again failed") \
  S(919, cudaErrorFabricNotReady, START_UP, \
    "the GPU fabric is still starting; a later try may work") \
  S(999, cudaErrorUnknown, PLAIN, "the driver failed and gave no reason") \
  S(10000, cudaErrorApiFailureBase, PLAIN, "")

// CUDA 13 removed 10, 12 and 15; older libraries still return them.
#define CUCHECK__CUFFT_STATUSES(S) \
  S(0, CUFFT_SUCCESS, PLAIN, "no error") \
  S(1, CUFFT_INVALID_PLAN, PLAIN, "the plan was never made, or was destroyed") \
  S(2, CUFFT_ALLOC_FAILED, NO_MEMORY, "cuFFT could not get memory for the plan") \
  S(3, CUFFT_INVALID_TYPE, PLAIN, "the transform type is not valid") \
  S(4, CUFFT_INVALID_VALUE, PLAIN, "a pointer or parameter is not valid") \
  S(5, CUFFT_INTERNAL_ERROR, HIDES_SHORTAGE, "cuFFT or the driver failed internally") \
  S(6, CUFFT_EXEC_FAILED, PLAIN, "the transform could not be launched") \
  S(7, CUFFT_SETUP_FAILED, HIDES_SHORTAGE, "cuFFT could not start") \
  S(8, CUFFT_INVALID_SIZE, PLAIN, "a transform size is not valid") \
  S(9, CUFFT_UNALIGNED_DATA, PLAIN, "the data is not aligned for its type") \
  S(10, CUFFT_INCOMPLETE_PARAMETER_LIST, PLAIN, "the call lacks a required parameter") \
  S(11, CUFFT_INVALID_DEVICE, PLAIN, "the plan belongs to another device") \
  S(12, CUFFT_PARSE_ERROR, PLAIN, "the plan database could not be read") \
  S(13, CUFFT_NO_WORKSPACE, PLAIN, "the plan has no work area") \
  S(14, CUFFT_NOT_IMPLEMENTED, PLAIN, "cuFFT does not implement this combination of parameters") \
  S(15, CUFFT_LICENSE_ERROR, PLAIN, "a cuFFT licence check failed") \
  S(16, CUFFT_NOT_SUPPORTED, PLAIN, "cuFFT does not support this combination of parameters") \
  S(17, CUFFT_MISSING_DEPENDENCY, PLAIN, "a library that cuFFT needs could not be loaded") \
  S(18, CUFFT_NVRTC_FAILURE, PLAIN, "cuFFT could not compile a kernel with NVRTC") \
  S(19, CUFFT_NVJITLINK_FAILURE, PLAIN, "cuFFT could not link a kernel with nvJitLink") \
  S(20, CUFFT_NVSHMEM_FAILURE, PLAIN, "a call from cuFFT to NVSHMEM failed")

#define CUCHECK__CUBLAS_STATUSES(S) \
  S(0, CUBLAS_STATUS_SUCCESS, PLAIN, "no error") \
  S(1, CUBLAS_STATUS_NOT_INITIALIZED, HIDES_SHORTAGE, \
    "cuBLAS could not start, or the handle is not valid") \
  S(3, CUBLAS_STATUS_ALLOC_FAILED, NO_MEMORY, "cuBLAS could not get memory") \
  S(7, CUBLAS_STATUS_INVALID_VALUE, PLAIN, \
    "a size, leading dimension, stride or option is not valid") \
  S(8, CUBLAS_STATUS_ARCH_MISMATCH, PLAIN, "this GPU lacks a feature that the call needs") \
  S(11, CUBLAS_STATUS_MAPPING_ERROR, PLAIN, "a copy to or from the GPU failed") \
  S(13, CUBLAS_STATUS_EXECUTION_FAILED, PLAIN, "a cuBLAS kernel could not be run") \
  S(14, CUBLAS_STATUS_INTERNAL_ERROR, HIDES_SHORTAGE, "cuBLAS or the driver failed internally") \
  S(15, CUBLAS_STATUS_NOT_SUPPORTED, PLAIN, \
    "cuBLAS does not support this combination of types and options") \
  S(16, CUBLAS_STATUS_LICENSE_ERROR, PLAIN, "a cuBLAS licence check failed")

// The driver shares the runtime's numbers, and so its properties and most of its sentences.
#define CUCHECK__DRIVER_STATUSES(S) \
  S(0, CUDA_SUCCESS, PLAIN, "") \
  S(1, CUDA_ERROR_INVALID_VALUE, PLAIN, "") \
  S(2, CUDA_ERROR_OUT_OF_MEMORY, PLAIN, "") \
  S(3, CUDA_ERROR_NOT_INITIALIZED, PLAIN, "cuInit has not been called, or it failed") \
  S(4, CUDA_ERROR_DEINITIALIZED, PLAIN, "the driver has shut down, as it does at exit") \
  S(5, CUDA_ERROR_PROFILER_DISABLED, PLAIN, "") \
  S(6, CUDA_ERROR_PROFILER_NOT_INITIALIZED, PLAIN, "") \
  S(7, CUDA_ERROR_PROFILER_ALREADY_STARTED, PLAIN, "") \
  S(8, CUDA_ERROR_PROFILER_ALREADY_STOPPED, PLAIN, "") \
  S(34, CUDA_ERROR_STUB_LIBRARY, PLAIN, "") \
  S(36, CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER, PLAIN, "") \
  S(46, CUDA_ERROR_DEVICE_UNAVAILABLE, PLAIN, "") \
  S(47, CUDA_ERROR_MULTICAST_RESOURCE_FULL, PLAIN, "") \
  S(100, CUDA_ERROR_NO_DEVICE, PLAIN, "") \
  S(101, CUDA_ERROR_INVALID_DEVICE, PLAIN, "") \
  S(102, CUDA_ERROR_DEVICE_NOT_LICENSED, PLAIN, "") \
  S(200, CUDA_ERROR_INVALID_IMAGE, PLAIN, "") \
  S(201, CUDA_ERROR_INVALID_CONTEXT, PLAIN, "") \
  S(202, CUDA_ERROR_CONTEXT_ALREADY_CURRENT, PLAIN, "") \
  S(205, CUDA_ERROR_MAP_FAILED, PLAIN, "") \
  S(206, CUDA_ERROR_UNMAP_FAILED, PLAIN, "") \
  S(207, CUDA_ERROR_ARRAY_IS_MAPPED, PLAIN, "") \
  S(208, CUDA_ERROR_ALREADY_MAPPED, PLAIN, "") \
  S(209, CUDA_ERROR_NO_BINARY_FOR_GPU, PLAIN, "") \
  S(210, CUDA_ERROR_ALREADY_ACQUIRED, PLAIN, "") \
  S(211, CUDA_ERROR_NOT_MAPPED, PLAIN, "") \
  S(212, CUDA_ERROR_NOT_MAPPED_AS_ARRAY, PLAIN, "") \
  S(213, CUDA_ERROR_NOT_MAPPED_AS_POINTER, PLAIN, "") \
  S(214, CUDA_ERROR_ECC_UNCORRECTABLE, PLAIN, "") \
  S(215, CUDA_ERROR_UNSUPPORTED_LIMIT, PLAIN, "") \
  S(216, CUDA_ERROR_CONTEXT_ALREADY_IN_USE, PLAIN, "") \
  S(217, CUDA_ERROR_PEER_ACCESS_UNSUPPORTED, PLAIN, "") \
  S(218, CUDA_ERROR_INVALID_PTX, PLAIN, "") \
  S(219, CUDA_ERROR_INVALID_GRAPHICS_CONTEXT, PLAIN, "") \
  S(220, CUDA_ERROR_NVLINK_UNCORRECTABLE, PLAIN, "") \
  S(221, CUDA_ERROR_JIT_COMPILER_NOT_FOUND, PLAIN, "") \
  S(222, CUDA_ERROR_UNSUPPORTED_PTX_VERSION, PLAIN, "") \
  S(223, CUDA_ERROR_JIT_COMPILATION_DISABLED, PLAIN, "") \
  S(224, CUDA_ERROR_UNSUPPORTED_EXEC_AFFINITY, PLAIN, "") \
  S(225, CUDA_ERROR_UNSUPPORTED_DEVSIDE_SYNC, PLAIN, "") \
  S(226, CUDA_ERROR_CONTAINED, PLAIN, "") \
  S(227, CUDA_ERROR_INSUFFICIENT_LOADER_VERSION, PLAIN, "") \
  S(300, CUDA_ERROR_INVALID_SOURCE, PLAIN, "") \
  S(301, CUDA_ERROR_FILE_NOT_FOUND, PLAIN, "") \
  S(302, CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND, PLAIN, "") \
  S(303, CUDA_ERROR_SHARED_OBJECT_INIT_FAILED, PLAIN, "") \
  S(304, CUDA_ERROR_OPERATING_SYSTEM, PLAIN, "") \
  S(400, CUDA_ERROR_INVALID_HANDLE, PLAIN, "") \
  S(401, CUDA_ERROR_ILLEGAL_STATE, PLAIN, "") \
  S(402, CUDA_ERROR_LOSSY_QUERY, PLAIN, "") \
  S(500, CUDA_ERROR_NOT_FOUND, PLAIN, "") \
  S(600, CUDA_ERROR_NOT_READY, PLAIN, "") \
  S(700, CUDA_ERROR_ILLEGAL_ADDRESS, PLAIN, "") \
  S(701, CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES, PLAIN, "") \
  S(702, CUDA_ERROR_LAUNCH_TIMEOUT, PLAIN, "") \
  S(703, CUDA_ERROR_LAUNCH_INCOMPATIBLE_TEXTURING, PLAIN, "") \
  S(704, CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED, PLAIN, "") \
  S(705, CUDA_ERROR_PEER_ACCESS_NOT_ENABLED, PLAIN, "") \
  S(708, CUDA_ERROR_PRIMARY_CONTEXT_ACTIVE, PLAIN, "") \
  S(709, CUDA_ERROR_CONTEXT_IS_DESTROYED, PLAIN, "") \
  S(710, CUDA_ERROR_ASSERT, PLAIN, "") \
  S(711, CUDA_ERROR_TOO_MANY_PEERS, PLAIN, "") \
  S(712, CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED, PLAIN, "") \
  S(713, CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED, PLAIN, "") \
  S(714, CUDA_ERROR_HARDWARE_STACK_ERROR, PLAIN, "") \
  S(715, CUDA_ERROR_ILLEGAL_INSTRUCTION, PLAIN, "") \
  S(716, CUDA_ERROR_MISALIGNED_ADDRESS, PLAIN, "") \
  S(717, CUDA_ERROR_INVALID_ADDRESS_SPACE, PLAIN, "") \
  S(718, CUDA_ERROR_INVALID_PC, PLAIN, "") \
  S(719, CUDA_ERROR_LAUNCH_FAILED, PLAIN, "") \
  S(720, CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, PLAIN, "") \
  S(721, CUDA_ERROR_TENSOR_MEMORY_LEAK, PLAIN, "") \
  S(800, CUDA_ERROR_NOT_PERMITTED, PLAIN, "") \
  S(801, CUDA_ERROR_NOT_SUPPORTED, PLAIN, "") \
  S(802, CUDA_ERROR_SYSTEM_NOT_READY, PLAIN, "") \
  S(803, CUDA_ERROR_SYSTEM_DRIVER_MISMATCH, PLAIN, "") \
  S(804, CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE, PLAIN, "") \
  S(805, CUDA_ERROR_MPS_CONNECTION_FAILED, PLAIN, "") \
  S(806, CUDA_ERROR_MPS_RPC_FAILURE, PLAIN, "") \
  S(807, CUDA_ERROR_MPS_SERVER_NOT_READY, PLAIN, "") \
  S(808, CUDA_ERROR_MPS_MAX_CLIENTS_REACHED, PLAIN, "") \
  S(809, CUDA_ERROR_MPS_MAX_CONNECTIONS_REACHED, PLAIN, "") \
  S(810, CUDA_ERROR_MPS_CLIENT_TERMINATED, PLAIN, "") \
  S(811, CUDA_ERROR_CDP_NOT_SUPPORTED, PLAIN, "") \
  S(812, CUDA_ERROR_CDP_VERSION_MISMATCH, PLAIN, "") \
  S(900, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, PLAIN, "") \
  S(901, CUDA_ERROR_STREAM_CAPTURE_INVALIDATED, PLAIN, "") \
  S(902, CUDA_ERROR_STREAM_CAPTURE_MERGE, PLAIN, "") \
  S(903, CUDA_ERROR_STREAM_CAPTURE_UNMATCHED, PLAIN, "") \
  S(904, CUDA_ERROR_STREAM_CAPTURE_UNJOINED, PLAIN, "") \
  S(905, CUDA_ERROR_STREAM_CAPTURE_ISOLATION, PLAIN, "") \
  S(906, CUDA_ERROR_STREAM_CAPTURE_IMPLICIT, PLAIN, "") \
  S(907, CUDA_ERROR_CAPTURED_EVENT, PLAIN, "") \
  S(908, CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD, PLAIN, "") \
  S(909, CUDA_ERROR_TIMEOUT, PLAIN, "") \
  S(910, CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE, PLAIN, "") \
  S(911, CUDA_ERROR_EXTERNAL_DEVICE, PLAIN, "") \
  S(912, CUDA_ERROR_INVALID_CLUSTER_SIZE, PLAIN, "") \
  S(913, CUDA_ERROR_FUNCTION_NOT_LOADED, PLAIN, "") \
  S(914, CUDA_ERROR_INVALID_RESOURCE_TYPE, PLAIN, "") \
  S(915, CUDA_ERROR_INVALID_RESOURCE_CONFIGURATION, PLAIN, "") \
  S(916, CUDA_ERROR_KEY_ROTATION, PLAIN, "") \
  S(917, CUDA_ERROR_STREAM_DETACHED, PLAIN, "") \
  S(918, CUDA_ERROR_GRAPH_RECAPTURE_FAILURE, PLAIN, "") \
  S(919, CUDA_ERROR_FABRIC_NOT_READY, PLAIN, "") \
  S(999, CUDA_ERROR_UNKNOWN, PLAIN, "")

#define CUCHECK__CURAND_STATUSES(S) \
  S(0, CURAND_STATUS_SUCCESS, PLAIN, "") \
  S(100, CURAND_STATUS_VERSION_MISMATCH, PLAIN, "") \
  S(101, CURAND_STATUS_NOT_INITIALIZED, HIDES_SHORTAGE, "") \
  S(102, CURAND_STATUS_ALLOCATION_FAILED, NO_MEMORY, "") \
  S(103, CURAND_STATUS_TYPE_ERROR, PLAIN, "") \
  S(104, CURAND_STATUS_OUT_OF_RANGE, PLAIN, "") \
  S(105, CURAND_STATUS_LENGTH_NOT_MULTIPLE, PLAIN, "") \
  S(106, CURAND_STATUS_DOUBLE_PRECISION_REQUIRED, PLAIN, "") \
  S(201, CURAND_STATUS_LAUNCH_FAILURE, PLAIN, "") \
  S(202, CURAND_STATUS_PREEXISTING_FAILURE, PLAIN, "") \
  S(203, CURAND_STATUS_INITIALIZATION_FAILED, HIDES_SHORTAGE, "") \
  S(204, CURAND_STATUS_ARCH_MISMATCH, PLAIN, "") \
  S(999, CURAND_STATUS_INTERNAL_ERROR, HIDES_SHORTAGE, "")

#define CUCHECK__CUSPARSE_STATUSES(S) \
  S(0, CUSPARSE_STATUS_SUCCESS, PLAIN, "") \
  S(1, CUSPARSE_STATUS_NOT_INITIALIZED, HIDES_SHORTAGE, "") \
  S(2, CUSPARSE_STATUS_ALLOC_FAILED, NO_MEMORY, "") \
  S(3, CUSPARSE_STATUS_INVALID_VALUE, PLAIN, "") \
  S(4, CUSPARSE_STATUS_ARCH_MISMATCH, PLAIN, "") \
  S(5, CUSPARSE_STATUS_MAPPING_ERROR, PLAIN, "") \
  S(6, CUSPARSE_STATUS_EXECUTION_FAILED, PLAIN, "") \
  S(7, CUSPARSE_STATUS_INTERNAL_ERROR, HIDES_SHORTAGE, "") \
  S(8, CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED, PLAIN, "") \
  S(9, CUSPARSE_STATUS_ZERO_PIVOT, PLAIN, "") \
  S(10, CUSPARSE_STATUS_NOT_SUPPORTED, PLAIN, "") \
  S(11, CUSPARSE_STATUS_INSUFFICIENT_RESOURCES, PLAIN, "")

#define CUCHECK__CUSOLVER_STATUSES(S) \
  S(0, CUSOLVER_STATUS_SUCCESS, PLAIN, "") \
  S(1, CUSOLVER_STATUS_NOT_INITIALIZED, HIDES_SHORTAGE, "") \
  S(2, CUSOLVER_STATUS_ALLOC_FAILED, NO_MEMORY, "") \
  S(3, CUSOLVER_STATUS_INVALID_VALUE, PLAIN, "") \
  S(4, CUSOLVER_STATUS_ARCH_MISMATCH, PLAIN, "") \
  S(5, CUSOLVER_STATUS_MAPPING_ERROR, PLAIN, "") \
  S(6, CUSOLVER_STATUS_EXECUTION_FAILED, PLAIN, "") \
  S(7, CUSOLVER_STATUS_INTERNAL_ERROR, HIDES_SHORTAGE, "") \
  S(8, CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED, PLAIN, "") \
  S(9, CUSOLVER_STATUS_NOT_SUPPORTED, PLAIN, "") \
  S(10, CUSOLVER_STATUS_ZERO_PIVOT, PLAIN, "") \
  S(11, CUSOLVER_STATUS_INVALID_LICENSE, PLAIN, "") \
  S(12, CUSOLVER_STATUS_IRS_PARAMS_NOT_INITIALIZED, PLAIN, "") \
  S(13, CUSOLVER_STATUS_IRS_PARAMS_INVALID, PLAIN, "") \
  S(14, CUSOLVER_STATUS_IRS_PARAMS_INVALID_PREC, PLAIN, "") \
  S(15, CUSOLVER_STATUS_IRS_PARAMS_INVALID_REFINE, PLAIN, "") \
  S(16, CUSOLVER_STATUS_IRS_PARAMS_INVALID_MAXITER, PLAIN, "") \
  S(20, CUSOLVER_STATUS_IRS_INTERNAL_ERROR, PLAIN, "") \
  S(21, CUSOLVER_STATUS_IRS_NOT_SUPPORTED, PLAIN, "") \
  S(22, CUSOLVER_STATUS_IRS_OUT_OF_RANGE, PLAIN, "") \
  S(23, CUSOLVER_STATUS_IRS_NRHS_NOT_SUPPORTED_FOR_REFINE_GMRES, PLAIN, "") \
  S(25, CUSOLVER_STATUS_IRS_INFOS_NOT_INITIALIZED, PLAIN, "") \
  S(26, CUSOLVER_STATUS_IRS_INFOS_NOT_DESTROYED, PLAIN, "") \
  S(30, CUSOLVER_STATUS_IRS_MATRIX_SINGULAR, PLAIN, "") \
  S(31, CUSOLVER_STATUS_INVALID_WORKSPACE, PLAIN, "")

#define CUCHECK__NVRTC_STATUSES(S) \
  S(0, NVRTC_SUCCESS, PLAIN, "") \
  S(1, NVRTC_ERROR_OUT_OF_MEMORY, PLAIN, "") \
  S(2, NVRTC_ERROR_PROGRAM_CREATION_FAILURE, PLAIN, "") \
  S(3, NVRTC_ERROR_INVALID_INPUT, PLAIN, "") \
  S(4, NVRTC_ERROR_INVALID_PROGRAM, PLAIN, "") \
  S(5, NVRTC_ERROR_INVALID_OPTION, PLAIN, "") \
  S(6, NVRTC_ERROR_COMPILATION, PLAIN, \
    "the source does not compile; nvrtcGetProgramLog gives the errors") \
  S(7, NVRTC_ERROR_BUILTIN_OPERATION_FAILURE, PLAIN, "") \
  S(8, NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION, PLAIN, "") \
  S(9, NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION, PLAIN, "") \
  S(10, NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID, PLAIN, "") \
  S(11, NVRTC_ERROR_INTERNAL_ERROR, PLAIN, "") \
  S(12, NVRTC_ERROR_TIME_FILE_WRITE_FAILED, PLAIN, "") \
  S(13, NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED, PLAIN, "") \
  S(14, NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED, PLAIN, "") \
  S(15, NVRTC_ERROR_PCH_CREATE, PLAIN, "") \
  S(16, NVRTC_ERROR_CANCELLED, PLAIN, "") \
  S(17, NVRTC_ERROR_TIME_TRACE_FILE_WRITE_FAILED, PLAIN, "") \
  S(18, NVRTC_ERROR_BUSY, PLAIN, "")

#define CUCHECK__NCCL_STATUSES(S) \
  S(0, ncclSuccess, PLAIN, "") \
  S(1, ncclUnhandledCudaError, PLAIN, \
    "a CUDA call inside NCCL failed; NCCL_DEBUG=WARN shows which") \
  S(2, ncclSystemError, PLAIN, \
    "a call to the system or the network failed; NCCL_DEBUG=WARN shows which") \
  S(3, ncclInternalError, PLAIN, "") \
  S(4, ncclInvalidArgument, PLAIN, "") \
  S(5, ncclInvalidUsage, PLAIN, "the calls do not fit together, as when two ranks share a GPU") \
  S(6, ncclRemoteError, PLAIN, "another rank ended, or the network to it failed") \
  S(7, ncclInProgress, PLAIN, \
    "the operation has not finished yet; ask ncclCommGetAsyncError until it has") \
  S(8, ncclTimeout, PLAIN, "")

// 1 to 14 are cuDNN 8's; cuDNN 9 starts at 1001.
#define CUCHECK__CUDNN_STATUSES(S) \
  S(0, CUDNN_STATUS_SUCCESS, PLAIN, "") \
  S(1, CUDNN_STATUS_NOT_INITIALIZED, HIDES_SHORTAGE, "") \
  S(2, CUDNN_STATUS_ALLOC_FAILED, NO_MEMORY, "") \
  S(3, CUDNN_STATUS_BAD_PARAM, PLAIN, "an argument is not valid, or the descriptors do not agree") \
  S(4, CUDNN_STATUS_INTERNAL_ERROR, HIDES_SHORTAGE, "") \
  S(5, CUDNN_STATUS_INVALID_VALUE, PLAIN, "") \
  S(6, CUDNN_STATUS_ARCH_MISMATCH, PLAIN, "") \
  S(7, CUDNN_STATUS_MAPPING_ERROR, PLAIN, "") \
  S(8, CUDNN_STATUS_EXECUTION_FAILED, PLAIN, "a cuDNN kernel could not be run") \
  S(9, CUDNN_STATUS_NOT_SUPPORTED, PLAIN, \
    "cuDNN does not support this combination of types and shapes") \
  S(10, CUDNN_STATUS_LICENSE_ERROR, PLAIN, "") \
  S(11, CUDNN_STATUS_RUNTIME_PREREQUISITE_MISSING, PLAIN, "") \
  S(12, CUDNN_STATUS_RUNTIME_IN_PROGRESS, PLAIN, "") \
  S(13, CUDNN_STATUS_RUNTIME_FP_OVERFLOW, PLAIN, "") \
  S(14, CUDNN_STATUS_VERSION_MISMATCH, PLAIN, "") \
  S(1001, CUDNN_STATUS_NOT_INITIALIZED, HIDES_SHORTAGE, "") \
  S(1002, CUDNN_STATUS_SUBLIBRARY_VERSION_MISMATCH, PLAIN, "") \
  S(1003, CUDNN_STATUS_SERIALIZATION_VERSION_MISMATCH, PLAIN, "") \
  S(1004, CUDNN_STATUS_DEPRECATED, PLAIN, "") \
  S(1005, CUDNN_STATUS_LICENSE_ERROR, PLAIN, "") \
  S(1006, CUDNN_STATUS_RUNTIME_IN_PROGRESS, PLAIN, "") \
  S(1007, CUDNN_STATUS_RUNTIME_FP_OVERFLOW, PLAIN, "") \
  S(1008, CUDNN_STATUS_SUBLIBRARY_LOADING_FAILED, PLAIN, "") \
  S(2000, CUDNN_STATUS_BAD_PARAM, PLAIN, \
    "an argument is not valid, or the descriptors do not agree") \
  S(2001, CUDNN_STATUS_INVALID_VALUE, PLAIN, "") \
  S(2002, CUDNN_STATUS_BAD_PARAM_NULL_POINTER, PLAIN, "") \
  S(2003, CUDNN_STATUS_BAD_PARAM_MISALIGNED_POINTER, PLAIN, "") \
  S(2004, CUDNN_STATUS_BAD_PARAM_NOT_FINALIZED, PLAIN, "") \
  S(2005, CUDNN_STATUS_BAD_PARAM_OUT_OF_BOUND, PLAIN, "") \
  S(2006, CUDNN_STATUS_BAD_PARAM_SIZE_INSUFFICIENT, PLAIN, "") \
  S(2007, CUDNN_STATUS_BAD_PARAM_STREAM_MISMATCH, PLAIN, "") \
  S(2008, CUDNN_STATUS_BAD_PARAM_SHAPE_MISMATCH, PLAIN, "") \
  S(2009, CUDNN_STATUS_BAD_PARAM_DUPLICATED_ENTRIES, PLAIN, "") \
  S(2010, CUDNN_STATUS_BAD_PARAM_ATTRIBUTE_TYPE, PLAIN, "") \
  S(2011, CUDNN_STATUS_BAD_PARAM_CUDA_GRAPH_MISMATCH, PLAIN, "") \
  S(2012, CUDNN_STATUS_BAD_PARAM_DESCRIPTOR_TYPE, PLAIN, "") \
  S(3000, CUDNN_STATUS_NOT_SUPPORTED, PLAIN, \
    "cuDNN does not support this combination of types and shapes") \
  S(3001, CUDNN_STATUS_NOT_SUPPORTED_GRAPH_PATTERN, PLAIN, "") \
  S(3002, CUDNN_STATUS_NOT_SUPPORTED_SHAPE, PLAIN, "") \
  S(3003, CUDNN_STATUS_NOT_SUPPORTED_DATA_TYPE, PLAIN, "") \
  S(3004, CUDNN_STATUS_NOT_SUPPORTED_LAYOUT, PLAIN, "") \
  S(3005, CUDNN_STATUS_NOT_SUPPORTED_INCOMPATIBLE_CUDA_DRIVER, PLAIN, "") \
  S(3006, CUDNN_STATUS_NOT_SUPPORTED_INCOMPATIBLE_CUDART, PLAIN, "") \
  S(3007, CUDNN_STATUS_NOT_SUPPORTED_ARCH_MISMATCH, PLAIN, "") \
  S(3008, CUDNN_STATUS_NOT_SUPPORTED_RUNTIME_PREREQUISITE_MISSING, PLAIN, "") \
  S(3009, CUDNN_STATUS_NOT_SUPPORTED_SUBLIBRARY_UNAVAILABLE, PLAIN, "") \
  S(3010, CUDNN_STATUS_NOT_SUPPORTED_SHARED_MEMORY_INSUFFICIENT, PLAIN, "") \
  S(3011, CUDNN_STATUS_NOT_SUPPORTED_PADDING, PLAIN, "") \
  S(3012, CUDNN_STATUS_NOT_SUPPORTED_BAD_LAUNCH_PARAM, PLAIN, "") \
  S(3013, CUDNN_STATUS_NOT_SUPPORTED_CUDA_GRAPH_NATIVE_API, PLAIN, "") \
  S(3014, CUDNN_STATUS_NOT_SUPPORTED_INVALID_DYNAMIC_SHAPE, PLAIN, "") \
  S(4000, CUDNN_STATUS_INTERNAL_ERROR, HIDES_SHORTAGE, "") \
  S(4001, CUDNN_STATUS_INTERNAL_ERROR_COMPILATION_FAILED, PLAIN, "") \
  S(4002, CUDNN_STATUS_INTERNAL_ERROR_UNEXPECTED_VALUE, PLAIN, "") \
  S(4003, CUDNN_STATUS_INTERNAL_ERROR_HOST_ALLOCATION_FAILED, PLAIN, "") \
  S(4004, CUDNN_STATUS_INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED, NO_MEMORY, "") \
  S(4005, CUDNN_STATUS_INTERNAL_ERROR_BAD_LAUNCH_PARAM, PLAIN, "") \
  S(4006, CUDNN_STATUS_INTERNAL_ERROR_TEXTURE_CREATION_FAILED, PLAIN, "") \
  S(5000, CUDNN_STATUS_EXECUTION_FAILED, PLAIN, "a cuDNN kernel could not be run") \
  S(5001, CUDNN_STATUS_EXECUTION_FAILED_CUDA_DRIVER, PLAIN, "") \
  S(5002, CUDNN_STATUS_EXECUTION_FAILED_CUBLAS, PLAIN, "") \
  S(5003, CUDNN_STATUS_EXECUTION_FAILED_CUDART, PLAIN, "") \
  S(5004, CUDNN_STATUS_EXECUTION_FAILED_CURAND, PLAIN, "")
// clang-format on
