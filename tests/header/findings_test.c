#include "finding_ids.h"

static void explain(const char *check, int library, int code, cucheck__facts facts) {
  if (!facts.architectures) facts.architectures = "";
  cucheck__begin_report(&report, "a.cu", 9, check, library, code);
  facts.fault = cucheck__find_fault(cucheck__runtime_code(&report), facts.health, facts.fault);
  cucheck__diagnose(&report, &facts);
}
#define EXPLAIN(call, library, code, ...) \
  explain("CHECK(" call ")", CUCHECK_##library, code, (cucheck__facts){__VA_ARGS__})
#define GIB ((size_t)1 << 30)

Test(findings, only_a_call_that_runs_no_kernel_is_called_innocent) {
  EXPLAIN("cudaMalloc(&p, n)", CUDA, 700, .health = 700);
  expect_ids("earlier_kernel lost");
  EXPLAIN("k<<<1, 1>>>()", CUDA, 700, .health = 700, .moment = CUCHECK__IN_LAUNCH);
  expect_ids("earlier_kernel lost");
  EXPLAIN("k<<<1, 1>>>()", CUDA, 700, .health = 700, .moment = CUCHECK__IN_LAUNCH, .launches_block = 1);
  expect_ids("earlier_or_own_kernel lost");
  EXPLAIN("cudaGraphLaunch(graph, stream)", CUDA, 700, .health = 700);
  expect_ids("earlier_or_own_kernel lost");
  EXPLAIN("cudaRunMyStep()", CUDA, 700, .health = 700);
  expect_ids("earlier_or_own_kernel lost");
  EXPLAIN("step()", CUDA, 700, .health = 700, .moment = CUCHECK__WAIT_AFTER);
  expect_ids("earlier_or_own_kernel lost");
  EXPLAIN("step()", CUDA, 700, .health = 700, .moment = CUCHECK__WAIT_AFTER, .clean_before = CUCHECK__DEVICE);
  expect_ids("this_work lost");
}

Test(findings, a_fault_shows_behind_another_status) {
  EXPLAIN("cufftPlan1d(&p)", CUFFT, 5, .health = 700);
  expect_ids("hidden_fault earlier_kernel lost");
  expect_match(text_of("hidden_fault"), "cudaErrorIllegalAddress .700");
  EXPLAIN("cudaMalloc(&p, n)", CUDA, 46, .health = 46, .fault = 716);
  expect_ids("hidden_fault earlier_kernel lost");
  EXPLAIN("cudaMalloc(&p, n)", CUDA, 46, .health = 46);
  expect_ids("unavailable");
}

Test(findings, a_hardware_error_blames_no_kernel) {
  EXPLAIN("cudaMalloc(&p, n)", CUDA, 214, .health = 214);
  expect_ids("lost");
}

Test(findings, an_external_devices_error_is_sticky_only_if_it_stays) {
  EXPLAIN("f()", CUDA, 911, .last_error = 911);
  expect_ids("usable");
  EXPLAIN("f()", CUDA, 911, .health = 911);
  expect_ids("lost");
}

Test(findings, history_gives_suspects_and_the_last_clean_wait) {
  static const cucheck__kernel kernel = {.name = "k"};
  EXPLAIN("cudaFree(p)", CUDA, 700, .last_clean = {"b.cu", 4}, .other_launches = 6, .suspect_count = 1,
          .suspects = {{.launch.kernel = &kernel}}, .program = "./a");
  expect_ids("earlier_kernel launch more_launches last_clean lost line");
  expect_match(text_of("more_launches"), "^6 ");
  expect_match(text_of("last_clean"), "b.cu:4$");
  EXPLAIN("cudaFree(p)", CUDA, 700, .explained_at = {"c.cu", 2}, .other_launches = 6, .program = "./a");
  expect_ids("earlier_kernel explained_earlier lost");
}

Test(findings, the_suggested_command_is_safe_to_paste) {
  EXPLAIN("cudaFree(p)", CUDA, 700, .program = "./a");
  expect_match(text_of("line"), "`cucheck ./a`");
  EXPLAIN("cudaFree(p)", CUDA, 700, .program = "python", .has_arguments = 1);
  expect_match(text_of("line"), "`cucheck python ARGS`");
  EXPLAIN("cudaFree(p)", CUDA, 700, .program = "./my $(program)");
  expect_match(text_of("line"), "`cucheck PROGRAM`");
  EXPLAIN("cudaFree(p)", CUDA, 700, .program = "");
  expect_ids("earlier_kernel lost");
}

Test(findings, each_reason_not_to_start_is_told_apart) {
  EXPLAIN("f()", CUDA, 35, .health = 35);
  expect_ids("no_driver unavailable install_driver");
  EXPLAIN("f()", CUDA, 35, .health = 35, .driver_version = 12040, .runtime_version = 13000);
  expect_ids("old_driver unavailable update_driver");
  expect_match(text_of("old_driver"), "12\\.4.*13\\.0");
  EXPLAIN("f()", CUDA, 1, .health = 35);
  expect_ids("unavailable");
  EXPLAIN("f()", CUDA, 34, .health = 34);
  expect_ids("unavailable stub_driver");
  EXPLAIN("f()", CUDA, 100, .health = 100);
  expect_ids("no_device unavailable");
  EXPLAIN("f()", CUDA, 100, .health = 100, .visible_devices = "");
  expect_ids("hidden_devices unavailable show_devices");
  EXPLAIN("f()", CUDA, 3, .health = 3, .is_forked = 1);
  expect_ids("fork unavailable fork_first");
  EXPLAIN("f()", CUBLAS, 1, .health = 803);
  expect_ids("hidden_status unavailable");
  EXPLAIN("f()", CUDA, 807, .health = 807);
  expect_ids("unavailable");
  EXPLAIN("cuDeviceGet(&d, 0)", DRIVER, 3, .health = 0);
  expect_ids("no_init usable");
}

Test(findings, cublas_not_initialized_has_three_causes) {
  EXPLAIN("cublasSscal(h)", CUBLAS, 1, .free_memory = GIB, .total_memory = GIB);
  expect_ids("cublas_handle usable");
  EXPLAIN("cublasCreate(&h)", CUBLAS, 1, .free_memory = 1 << 20, .total_memory = GIB);
  expect_ids("memory usable");
  EXPLAIN("cublasCreate(&h)", CUBLAS, 1, .health = 700);
  expect_ids("hidden_fault earlier_kernel lost");
  EXPLAIN("cublasCreate(&h)", CUBLAS, 1, .free_memory = GIB, .total_memory = GIB);
  expect_ids("usable");
}

Test(findings, a_failed_allocation_gives_the_memory_that_matters) {
  EXPLAIN("cudaMalloc(&p, n)", CUDA, 2, .free_memory = 1000, .total_memory = 4 * GIB);
  expect_match(text_of("memory"), "1000 bytes.*4294967296 bytes .4 GiB");
  EXPLAIN("cufftPlan1d(&p)", CUFFT, 5, .free_memory = 1000, .total_memory = GIB);
  expect_ids("memory usable");
  EXPLAIN("cudaMalloc(&p, n)", CUDA, 2, .health = 2);
  expect_ids("no_room_for_context");
  EXPLAIN("cudaMallocHost(&p, n)", CUDA, 2, .free_memory = GIB, .total_memory = GIB);
  expect_ids("host_memory usable");
}

Test(findings, both_architectures_are_named) {
  EXPLAIN("f()", CUDA, 209, .capability = 120, .architectures = "750,900");
  expect_match(text_of("architecture"), "sm_120.*sm_75, sm_90$");
  EXPLAIN("f()", CUDA, 209, .capability = 90, .architectures = "750,900");
  expect_no_match(text_of("architecture"), "sm_75");
}

Test(findings, a_left_over_error_blames_the_earlier_call) {
  EXPLAIN("k<<<1, 1>>>()", CUDA, 1, .moment = CUCHECK__LEFT_OVER, .log = {"cuMemcpy", "too long"}, .program = "a");
  expect_ids("left_over driver_call driver_reason usable line");
  EXPLAIN("err", CUDA, 1, .moment = CUCHECK__STORED, .log = {"cuLaunchKernel", "too deep"}, .program = "a");
  expect_ids("driver_call driver_reason usable");
  EXPLAIN("err", CUDA, 1, .moment = CUCHECK__STORED, .program = "a");
  expect_ids("usable");
  EXPLAIN("cudaGetLastError()", CUDA, 1, .moment = CUCHECK__LAST_ERROR, .log = {"cuLaunchKernel", "too deep"});
  expect_ids("left_over driver_reason usable");
  EXPLAIN("cudaGetLastError()", CUDA, 701, .moment = CUCHECK__LAST_ERROR, .log = {"cuLaunchKernel", ""});
  expect_ids("left_over usable use_launch");
}

Test(findings, only_a_wait_is_said_to_break_a_capture) {
  EXPLAIN("f()", CUDA, 900, .moment = CUCHECK__WAIT_BEFORE);
  expect_ids("broke_capture usable sync_stream");
  EXPLAIN("f()", CUDA, 900, .moment = CUCHECK__IN_CALL);
  expect_ids("usable");
}

Test(findings, new_ptx_is_blamed_on_the_driver) {
  EXPLAIN("f()", CUDA, 222, .capability = 90, .driver_version = 12040);
  expect_ids("new_ptx usable rebuild");
  expect_match(text_of("new_ptx"), "12\\.4");
}

Test(findings, the_opt_in_is_not_advised_beyond_its_maximum) {
  EXPLAIN("f()", CUDA, 1, .shared_opt_in = 99000, .log = {"cuLaunchKernel", "dynamic shared memory size of 99001"});
  expect_no_match(text_of("driver_shared"), "cudaFuncSetAttribute");
  EXPLAIN("f()", CUDA, 1, .shared_opt_in = 99000, .log = {"cuLaunchKernel", "dynamic shared memory size of 99000"});
  expect_match(text_of("driver_shared"), "cudaFuncSetAttribute");
}

Test(findings, a_librarys_status_in_a_cuda_error_is_recognised) {
  EXPLAIN("status", CUDA, 7, .moment = CUCHECK__STORED);
  expect_match(text_of("foreign_status"), "CUBLAS_STATUS_INVALID_VALUE");
  EXPLAIN("status = cublasSgemm(h)", CUDA, 13);
  expect_ids("foreign_status usable");
  EXPLAIN("status", CUDA, 13, .moment = CUCHECK__STORED);
  expect_ids("usable");
}

static int is_late_clean_up(const char *check, int library, int code) {
  cucheck__begin_report(&report, "a.cu", 9, check, library, code);
  return cucheck__is_late_clean_up(&report,
                                   &(cucheck__facts){.call = strchr(check, '('), .health = cudaErrorCudartUnloading});
}

Test(findings, only_clean_up_may_come_after_the_runtime_has_gone) {
  cr_expect(is_late_clean_up("CHECK(cudaFree(allocation))", CUCHECK_CUDA, 4));
  cr_expect(is_late_clean_up("CHECK(cufftDestroy(plan))", CUCHECK_CUFFT, 5));
  cr_expect_not(is_late_clean_up("CHECK(cudaFree(allocation))", CUCHECK_CUDA, 1));
  cr_expect_not(is_late_clean_up("CHECK(cudaMemcpy(a, b))", CUCHECK_CUDA, 4));
  cr_expect_not(is_late_clean_up("CHECK(cudaFreeAndSave(a))", CUCHECK_CUDA, 4));
  cr_expect_not(is_late_clean_up("CHECK(fetch(cudaFree))", CUCHECK_CUDA, 4));
  cr_expect_not(is_late_clean_up("CHECK(cufftExecC2C(plan))", CUCHECK_CUFFT, 6));
}
