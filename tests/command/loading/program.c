// Opens the driver that its first argument names, as the runtime does. With a second argument, it
// makes a call that fails.
#include <dlfcn.h>
#include <stddef.h>

typedef int driver_function(size_t);

int main(int count, char **words) {
  void *driver = dlopen(words[1], RTLD_NOW);
  int (*look_up)(const char *, driver_function **) =
      (int (*)(const char *, driver_function **))dlsym(driver, "cuGetProcAddress_v2");
  driver_function *init = NULL, *release = NULL, *launch = NULL;
  look_up("cuInit", &init);
  look_up("cuMemFree", &release);
  look_up("cuLaunchKernel", &launch);
  init(0);
  if (count > 2) release(8); // @free
  return dlerror() || dlsym(driver, "cuMemAlloc_v2") || !dlerror();
}
