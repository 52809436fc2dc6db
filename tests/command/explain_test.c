#include "command.h"

#include "src/model/status.h"
#include "tool/cli/other_wordings.h"
#include "tool/cli/status_search.h"

#include <ctype.h>
#include <string.h>

TestSuite(explain, .init = need_command);

Test(explain, takes_a_status_as_people_type_it) {
  const char *forms[] = {"700",
                         "0x2BC",
                         "' 0700 '",
                         "cudaErrorIllegalAddress",
                         "CUDAERRORILLEGALADDRESS",
                         "illegal address",
                         "cuda 700",
                         "CUDA error 700",
                         "'GPUassert: an illegal memory access was encountered a.cu 3'",
                         "Runtime $'700\\r'",
                         "'cudaErrorIllegalAddress (700)'",
                         "cuda error illegal address"};
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
    outcome result = run("$BUILD/cucheck explain %s", forms[i]);
    cr_expect_eq(result.status, 0, "%s", forms[i]);
    expect_match(result.out, "^CUDA runtime: cudaErrorIllegalAddress \\(700\\).*fatal: +yes.*causes:");
  }
}

// The names of the readings, with a space after each.
static const char *names_in(const char *pasted) {
  static char names[1024];
  word_list text = split_into_words(pasted, strlen(pasted));
  readings found = find_statuses(&text);
  size_t length = 0;
  names[0] = 0;
  for (int i = 0; i < found.count; i++)
    length += (size_t)sprintf(names + length, "%s ", cucheck__status_name(found.all[i].library, found.all[i].code));
  free_words(&text);
  return names;
}

#define expect_readings(pasted, names) \
  cr_expect_str_eq(names_in(pasted), names, "%s\ngave %s", pasted, names_in(pasted))

Test(explain, finds_the_status_in_what_other_checks_print) {
  static const char *const lines[] = {
      "CUDA error 700", "illegal memory access",
      "CUDA error at vectorAdd.cu:77 code=700(cudaErrorIllegalAddress) \"cudaMemcpy(a, b, 4, kind)\"",
      "CUDA error at a.cu:2 code=77(<unknown>) \"cudaDeviceSynchronize()\"",
      "a.cu(209) : getLastCudaError() CUDA error : Kernel failed : (700) an illegal memory access was encountered.",
      "GPUassert: an illegal memory access was encountered out_of_memory.cu 719",
      // NOLINTNEXTLINE(bugprone-suspicious-missing-comma)
      "RuntimeError: CUDA error: an illegal memory access was encountered\r\nFor debugging consider passing "
      "CUDA_LAUNCH_BLOCKING=1\r\nCompile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.\r\n",
      "cuda runtime error (77) : an illegal memory\n   access was encountered at /src/THCGeneral.cpp:35",
      "cupy_backends.cuda.api.runtime.CUDARuntimeError: cudaErrorIllegalAddress: an illegal memory access",
      "\33[1ma.cu:36: \33[31merror:\33[0m cudaErrorIllegalAddress (700): a kernel touched memory it cannot reach",
      "Check failed: error == cudaSuccess (700 vs. 0)", "cudaMemcpy failed at line 2 with error code 0x2bc on device 1",
      "{\"log\":\"step 3\\ncudaErrorIllegalAddress\"}", "CUDA error in solver.cu:209: 700\nexit code 1",
      "ERROR 01-04 13:02:35 cudaStreamSynchronize returned 700"};
  for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) expect_readings(lines[i], "cudaErrorIllegalAddress ");
  expect_readings("torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 MiB (GPU 0; 700 MiB free)",
                  "cudaErrorMemoryAllocation ");
  expect_readings("CUDA error at a.cu:9 code=13 \"cublasSgemm(handle)\"", "CUBLAS_STATUS_EXECUTION_FAILED ");
  expect_readings("cuBLAS says invalid value", "CUBLAS_STATUS_INVALID_VALUE ");
  expect_readings("NCCL error in: a.cpp:1333, unhandled system error, NCCL version 2.18.1", "ncclSystemError ");
}

Test(explain, a_name_outranks_a_message_and_a_message_a_number) {
  expect_readings("error 2: invalid argument (cudaErrorNoDevice)", "cudaErrorNoDevice ");
  expect_readings("CUDA error 2: invalid argument", "cudaErrorInvalidValue ");
  expect_readings("CUDA error: invalid device symbol", "cudaErrorInvalidSymbol ");
  expect_readings("operation not permitted when stream is capturing", "cudaErrorStreamCaptureUnsupported ");
  expect_readings("operation not supported on line 3", "cudaErrorNotSupported ");
}

Test(explain, a_name_in_a_quoted_source_line_counts_last) {
  expect_readings("a.cu:3: error: cudaErrorIllegalAddress (700)\n CUCHECK_ALLOW(f(), cudaErrorMemoryAllocation)",
                  "cudaErrorIllegalAddress ");
  expect_readings("if err == cudaErrorNotReady: continue\nCUDA error 719", "cudaErrorLaunchFailure ");
  expect_readings("CUDA error = cudaErrorNotReady\nTests failed: 1", "cudaErrorNotReady ");
}

Test(explain, a_number_belongs_to_the_library_beside_it) {
  expect_readings("Using cuDNN 8.9\ncudaMalloc returned 2", "cudaErrorMemoryAllocation ");
  expect_readings("Using cuDNN 8.9\nit returned 2", "CUDNN_STATUS_ALLOC_FAILED ");
  expect_readings("NCCL WARN Cuda failure 2", "ncclSystemError cudaErrorMemoryAllocation ");
  expect_readings("cuInit failed: 100", "CUDA_ERROR_NO_DEVICE ");
  expect_readings("failed call to cuInit: UNKNOWN ERROR (34)", "CUDA_ERROR_STUB_LIBRARY ");
  expect_readings("CUDA error: unknown error\n2 tests failed", "cudaErrorUnknown ");
  expect_readings("CUDA Version: 12.1\ncublasSgemm failed\nstatus 13", "CUBLAS_STATUS_EXECUTION_FAILED ");
  expect_readings("Failed to make context current: CUDA error 201", "cudaErrorDeviceUninitialized ");
  expect_match(run("$BUILD/cucheck explain 'CUDNN failure 4: CUDNN_STATUS_INTERNAL_ERROR'").out, "ERROR \\(4\\)");
  expect_readings("CUDA error number 700", "cudaErrorIllegalAddress ");
}

Test(explain, a_fault_behind_another_librarys_status_is_shown_too) {
  expect_readings("ncclUnhandledCudaError: Cuda failure 700 'an illegal memory access was encountered'",
                  "ncclUnhandledCudaError cudaErrorIllegalAddress ");
  expect_readings("ncclInvalidArgument: invalid argument", "ncclInvalidArgument ");
}

Test(explain, knows_how_other_programs_word_a_status) {
  for (int i = 0; i < CUCHECK__COUNT(other_wordings); i++) {
    const char *name = cucheck__status_name(other_wordings[i].library, other_wordings[i].code);
    cr_expect(strstr(names_in(other_wordings[i].text), name), "%s", other_wordings[i].text);
  }
  expect_readings("a.cu:9: f: block: [1,0,0], thread: [32,0,0] Assertion `i < n` failed.", "cudaErrorAssert ");
  expect_readings(" ** On entry to SGEMM  parameter number 8 had an illegal value", "CUBLAS_STATUS_INVALID_VALUE ");
  expect_readings("On entry to cusparseCreateCsr() parameter number 5 had an illegal value", "");
  expect_readings("CUDA error: out of memory", "cudaErrorMemoryAllocation ");
  expect_readings("cuda error invalid context", "CUDA_ERROR_INVALID_CONTEXT ");
  expect_readings("CUDNN_STATUS_BAD_PARAM", "CUDNN_STATUS_BAD_PARAM ");
}

Test(explain, knows_cuchecks_own_words) {
  expect_readings("a kernel touched memory it cannot reach", "cudaErrorIllegalAddress ");
  expect_readings("the file was not found after CUDA error 719", "cudaErrorLaunchFailure ");
  outcome headlines = run("grep -hE '^[a-z_/]+\\.cu?:[0-9]+: (error|warning): ' docs/*.md | while read -r line; do "
                          "$BUILD/cucheck explain \"$line\" || echo REFUSED; done");
  expect_no_match(headlines.out, "REFUSED");
  expect_match(headlines.out, "not a status: a launch had not finished");
  expect_match(headlines.out, "not a status: the library accepted");
  cr_expect_eq(run("$BUILD/cucheck explain 'a.c:3: error: cublasCreate failed somehow'").status, 1);
}

Test(explain, doubts_a_text_that_does_not_mention_cuda) {
  expect_match(run("$BUILD/cucheck explain 'Out of memory: Killed process 1234'").out, "^That text does not mention");
  expect_match(run("$BUILD/cucheck explain too many resources requested for launch").out, "^CUDA runtime");
  expect_match(run("$BUILD/cucheck explain 'out of memory'").out, "^CUDA runtime");
  expect_match(run("$BUILD/cucheck explain 'GPUassert: out of memory a.cu 3'").out, "^CUDA runtime");
}

Test(explain, other_numbers_are_not_statuses) {
  static const char *const lines[] = {"error at line 700",
                                      "kernel.cu:700: error: no such thing",
                                      "GPUassert: oops a.cu 2",
                                      "CUDA error in cublas_test.cu, line: 13",
                                      "failed on cuda:1",
                                      "CUDA Driver Version / Runtime Version 12.4 / 12.4",
                                      "exit status 1",
                                      "error -2",
                                      "Incompatible shapes: [32,2] vs. [32,10]",
                                      "Check failed: a.size() == b.size() (3 vs. 4)",
                                      "{\"name\":\"note\",\"code\":0}",
                                      "CUDA error: unrecognized error code",
                                      "make: *** [Makefile:3: run] Error 1"};
  for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) expect_readings(lines[i], "");
}

Test(explain, an_ambiguous_text_gets_each_reading) {
  expect_readings("out of memory, and later: invalid argument", "cudaErrorMemoryAllocation cudaErrorInvalidValue ");
  expect_readings("CUFFT_EXEC_FAILED after cudaErrorAssert", "CUFFT_EXEC_FAILED cudaErrorAssert ");
  expect_readings("CUDA error 4", "cudaErrorCudartUnloading cudaErrorLaunchFailure ");
}

Test(explain, every_name_and_message_is_found_in_any_case_between_any_numbers) {
  uint64_t seed = 15;
  for (int library = 0; library < CUCHECK__LIBRARY_COUNT; library++) {
    const cucheck__library *table = cucheck__describe_library(library);
    for (const cucheck__status *status = table->statuses + 1; status < table->statuses + table->status_count;
         status++) {
      const char *message = library == CUCHECK_CUDA ? cudaGetErrorString((cudaError_t)status->code) : "";
      bool by_message = *message && !strstr(message, "unrecognized") && next_random(&seed) % 2;
      char pasted[400];
      snprintf(pasted, sizeof pasted, "a.cu:%d: error %d: %s\r\n", (int)(next_random(&seed) % 1000),
               (int)(next_random(&seed) % 1000), by_message ? message : status->name);
      for (char *at = pasted; *at; at++)
        if (next_random(&seed) % 2) *at = (char)toupper((unsigned char)*at);
      cr_expect(strstr(names_in(pasted), status->name), "%s gave %s", pasted, names_in(pasted));
    }
  }
}

Test(explain, reads_standard_input) {
  expect_match(run("printf 'step 1\\r\\nCUDA error 719\\r\\n' | $BUILD/cucheck explain").out, "^[^\n]*LaunchFailure");
  expect_match(run("echo 'error 7' | $BUILD/cucheck explain cublas").out, "^cuBLAS: CUBLAS_STATUS_INVALID_VALUE");
  expect_match(run("echo misaligned address | iconv -t UTF-16 | $BUILD/cucheck explain -").out, "Misaligned");
  outcome endless = run("yes | $BUILD/cucheck explain");
  cr_expect_eq(endless.status, 2);
  expect_match(endless.err, "1 MiB");
}

Test(explain, gives_every_library_unless_one_is_named) {
  expect_match(run("$BUILD/cucheck explain 7").out, "CUFFT_SETUP_FAILED.*CUBLAS_STATUS_INVALID_VALUE.*ncclInProgress");
  expect_match(run("$BUILD/cucheck explain cuBLAS 7").out, "^cuBLAS: CUBLAS_STATUS_INVALID_VALUE");
  expect_no_match(run("$BUILD/cucheck explain cuBLAS 7").out, "CUFFT|10\\.1");
}

Test(explain, knows_the_old_numbers) {
  expect_match(run("$BUILD/cucheck explain 77").out, "10\\.1.*cudaErrorIllegalAddress");
  expect_match(run("$BUILD/cucheck explain 83").out, "10\\.1.*cudaErrorSystemNotReady");
  expect_match(run("$BUILD/cucheck explain 84").out, "10\\.1.*cudaErrorIllegalState");
  expect_match(run("$BUILD/cucheck explain cuda 4").out, "cudaErrorCudartUnloading.*10\\.1.*cudaErrorLaunchFailure");
}

Test(explain, refuses_what_it_does_not_know) {
  outcome misspelt = run("$BUILD/cucheck explain cudaErrorIlegalAdress");
  cr_expect_eq(misspelt.status, 1);
  expect_match(misspelt.err, "nearest are cudaErrorIllegalAddress");
  expect_match(run("$BUILD/cucheck explain Error at line 700").err, "holds no name");
  expect_match(run("$BUILD/cucheck explain it gave cudaErrorIlegalAdress here").err, "are cudaErrorIllegalAddress");
  cr_expect_eq(run("$BUILD/cucheck explain 123456").status, 1);
  cr_expect_eq(run("$BUILD/cucheck explain line 700").status, 1);
  expect_match(run("$BUILD/cucheck explain cufoo 3").err, "cufoo.*cufft");
  cr_expect_eq(run("$BUILD/cucheck explain").status, 2);
}
