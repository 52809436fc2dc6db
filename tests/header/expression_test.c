// What is read from the source text of a check, and from a kernel's signature.
#include "cucheck.h"
#include "tests/support/support.h"

Test(expression, the_callee_is_a_whole_name) {
  const char *checks[] = {"CHECK(f(x))",
                          "CHECK(::f (x))",
                          "CHECK((f(x)))",
                          "CHECK(e = f(y = x))",
                          "CUCHECK_SYNC_STREAM(s(0, 1), f(x))",
                          "CHECK(f<<<1, 1>>>(x))"};
  for (int i = 0; i < CUCHECK__COUNT(checks); i++) cr_expect_str_eq(cucheck__callee(checks[i]).text, "f");
  cr_expect_str_empty(cucheck__callee("CHECK(pool.cudaFree(p))").text);
  cr_expect_str_empty(cucheck__callee("CHECK(status)").text);
  cr_expect_not(cucheck__is_clean_up(""));
}

Test(expression, every_clean_up_compiles_to_a_check_that_can_return) {
  char names[] = CUCHECK__CLEAN_UPS;
  for (const char *name = strtok(names, " "); name; name = strtok(NULL, " "))
    cr_expect(cucheck__is_clean_up(name) && cucheck__may_be_clean_up(name), "%s", name);
}

Test(expression, splitting_undoes_joining) {
  const char *parts[] = {"a",       "f(b, c)", "{1, 2}",          "p->q",   "\"),\\\"\"", "','",
                         "x[i, j]", "1'000",   "k<int, t<2, 3>>", "(a < b)"};
  uint64_t seed = 4;
  for (int i = 0; i < 3000; i++) {
    char call[256] = "CALL(";
    const char *wanted = NULL;
    int count = 1 + (int)(next_random(&seed) % 8), index = (int)(next_random(&seed) % (unsigned)count);
    for (int j = 0; j < count; j++) {
      const char *part = parts[next_random(&seed) % CUCHECK__COUNT(parts)];
      CUCHECK__APPEND(call, "%s%s", part, j + 1 < count ? ", " : ")");
      if (j == index) wanted = part;
    }
    if (strcmp(cucheck__argument_text(call, index, count).text, wanted) != 0) cr_assert_fail("%d of %s", index, call);
  }
}

Test(expression, a_kernels_argument_is_named_only_if_the_text_shows_it) {
  cr_expect_str_eq(cucheck__kernel_argument_text("CHECK(k<a<b>><<<dim3(1, 2), 1>>>(a, {1, 2}, b->c))", 2, 3).text,
                   "b->c");
  cr_expect_str_eq(cucheck__kernel_argument_text("CUCHECK_LAUNCH(k<int, 2>, 1, 1, 0, s, a, b)", 1, 2).text, "b");
  cr_expect_str_empty(cucheck__kernel_argument_text("CUCHECK_LAUNCH(k, SHAPE, a, b, c, d, e)", 0, 5).text);
  cr_expect_str_empty(cucheck__kernel_argument_text("CHECK(wrapper(a, b))", 0, 2).text);
}

Test(signature, parsing_undoes_joining) {
  const cucheck__parameter kinds[] = {{"float const*", 1},           {"unsigned long", 0},
                                      {"std::pair<int*, char*>", 0}, {"int (*) [4]", 1},
                                      {"void (*)(int, char*)", 0},   {"f()::{lambda(int, int*)#1}", 0}};
  uint64_t seed = 6;
  for (int round = 0; round < 2000; round++) {
    const cucheck__parameter *chosen[8];
    char text[512] = "void ns::(anonymous namespace)::k<float, 3>(";
    int count = (int)(next_random(&seed) % 9);
    for (int i = 0; i < count; i++) {
      chosen[i] = &kinds[next_random(&seed) % CUCHECK__COUNT(kinds)];
      CUCHECK__APPEND(text, "%s%s", i ? ", " : "", chosen[i]->type);
    }
    CUCHECK__APPEND(text, ")");
    cucheck__signature found;
    cucheck__parse_signature(text, &found);
    bool right = found.parameter_count == count && !strcmp(found.name, "ns::k<float, 3>");
    for (int i = 0; right && i < count; i++)
      right =
          !strcmp(found.parameters[i].type, chosen[i]->type) && found.parameters[i].is_pointer == chosen[i]->is_pointer;
    if (!right) cr_assert_fail("%s", text);
  }
}

Test(signature, the_prefix_of_a_static_kernel_is_skipped) {
  cr_expect_str_eq(cucheck__skip_static_prefix("__nv_static_23__08e4392d_4_w_cu__Z1dPv__Z1kPf"), "_Z1kPf");
  cr_expect_str_eq(cucheck__skip_static_prefix("__nv_static_99_short"), "__nv_static_99_short");
}
