#include "tests/support/support.h"
#include "tool/symbols/names.h"
#include "tool/symbols/signature.h"
#include "tool/symbols/source.h"

#include <stdio.h>

Test(names, lose_all_but_their_namespaces) {
  static const char *const pairs[][2] = {{"main", "main"},
                                         {"main.cold", "main"},
                                         {"_Z3putPf$1", "put"},
                                         {"_ZL6hiddenPf.constprop.0", "hidden"},
                                         {"apply<float>", "apply"},
                                         {"_ZN2nsL2tkIfEEvPT_", "ns::tk"},
                                         {"_ZN36_GLOBAL__N__4dbf7557_4_a_cu_77b3f3bf4anonEPf", "anon"},
                                         {"__nv_static_25__4dbf7557_4_a_cu_77b3f3bf__Z5childPf", "child"},
                                         {"_ZN34_INTERNAL_8970e0f5_4_k_cu_dcd634b29atomicAddEPii", "atomicAdd"},
                                         {"_ZZ4mainENKUlPfE_clES_", "main::lambda::operator()"},
                                         {"_ZZNK4grid4stepEiENKUlvE_clEv", "grid::step::lambda::operator()"},
                                         {"_ZNK4gridltERKS_", "grid::operator<"},
                                         {"_Z13operator_normPf", "operator_norm"},
                                         {"_ZNSt6vectorIiSaIiEE9push_backERKi", "std::vector::push_back"},
                                         {"_Znonsense", "_Znonsense"},
                                         {"", ""}};
  for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
    function_name name = plain_name(pairs[i][0]);
    cr_expect_str_eq(name.text, pairs[i][1], "%s gave %s", pairs[i][0], name.text);
  }
}

Test(names, too_long_for_the_demangler_keep_their_start) {
  char mangled[4000] = "_ZN2at6native12_GLOBAL__N_14fillI";
  size_t length = strlen(mangled);
  memset(mangled + length, 'i', 3000);
  memcpy(mangled + length + 3000, "EEvv", sizeof "EEvv");
  function_name name = plain_name(mangled);
  cr_expect_str_eq(name.text, "at::native::fill");
}

Test(source_lines, are_trimmed_and_never_wait_for_a_pipe) {
  char path[512], text[32];
  expect_quiet(run("cd $SCRATCH; printf 'one\\r\\n\\t two\\t2\\r\\nlast' >a.cu; mkfifo pipe.cu"));
  snprintf(path, sizeof path, "%s/a.cu", scratch());
  static const char *const lines[] = {"", "one", "two 2", "last", "", ""};
  for (int line = 0; line < 6; line++) {
    read_source_line(path, line, text, sizeof text);
    cr_expect_str_eq(text, lines[line]);
  }
  snprintf(path, sizeof path, "%s/pipe.cu", scratch());
  read_source_line(path, 1, text, sizeof text);
  cr_expect_str_empty(text);
}

Test(names, of_kernels_come_with_their_parameters) {
  cucheck__signature found;
  demangle("_ZN7filters5scaleIfEEvPT_PKS1_if", &found);
  cr_expect_str_eq(found.name, "filters::scale<float>");
  cr_assert_eq(found.parameter_count, 4);
  cr_expect_str_eq(found.parameters[1].type, "float const*");
  demangle("plain_c", &found);
  cr_expect(!strcmp(found.name, "plain_c") && !found.parameter_count);
}

Test(source_lines, are_the_users_in_a_namespace_or_folder_named_after_cuda) {
  cr_expect(!is_system_function("cuda::clear") && is_system_function("cuda::std::copy"));
  cr_expect(!is_system_function("cucheck_demo") && is_system_function("cucheck__fail"));
  cr_expect(!is_system_file("/usr/local/cuda-samples/Samples/add.cu"));
  cr_expect(is_system_file("/usr/local/cuda-13.0/bin/../include/cuda_fp16.hpp"));
}
