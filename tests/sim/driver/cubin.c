// Reads what nvcc recorded about kernels and variables. The input is trusted to be nvcc's own.
#include "driver.h"

#include <elf.h>
#include <fatbinary_section.h>

static const uint32_t FAT_BINARY_MAGIC = 0xba55ed50;

// A fat binary and each of the images in it begin with a header that gives their size.
typedef struct {
  uint32_t magic;
  uint16_t version, header_size;
  uint64_t size;
} fat_header;

typedef struct {
  uint16_t kind, version;
  uint32_t header_size;
  uint64_t size;
} image_header;

// The .nv.info sections are lists of these. Only the sized format has words after it.
typedef struct {
  uint8_t format, kind;
  uint16_t size;
  uint32_t words[];
} attribute;

enum { SIZED_FORMAT = 4 };
enum { THREAD_BOUND = 0x05, PARAMETER = 0x17, REGISTERS = 0x2f, LARGE_PARAMETER = 0x45 };
enum { RESERVED_SHARED = 1024 };

static bool is_elf(const void *image) { return memcmp(image, ELFMAG, SELFMAG) == 0; }

const void *find_cubin(const void *image) {
  if (is_elf(image)) return image;
  const __fatBinC_Wrapper_t *wrapper = image;
  const fat_header *fat = wrapper->magic == FATBINC_MAGIC ? (const void *)wrapper->data : image;
  if (fat->magic != FAT_BINARY_MAGIC) return NULL;
  const char *first = (const char *)fat + fat->header_size;
  for (const char *at = first; at < first + fat->size;) {
    const image_header *header = (const void *)at;
    if (is_elf(at + header->header_size)) return at + header->header_size;
    at += header->header_size + header->size;
  }
  return NULL;
}

static const Elf64_Shdr *sections_of(const void *cubin) {
  return (const void *)((const char *)cubin + ((const Elf64_Ehdr *)cubin)->e_shoff);
}

static const void *contents_of(const void *cubin, const Elf64_Shdr *section) {
  return (const char *)cubin + section->sh_offset;
}

static const Elf64_Shdr *find_section(const void *cubin, const char *prefix, const char *name) {
  const Elf64_Ehdr *header = cubin;
  const Elf64_Shdr *sections = sections_of(cubin);
  const char *names = contents_of(cubin, &sections[header->e_shstrndx]);
  size_t length = strlen(prefix);
  for (int i = 0; i < header->e_shnum; i++) {
    const char *each = names + sections[i].sh_name;
    if (strncmp(each, prefix, length) == 0 && strcmp(each + length, name) == 0) return &sections[i];
  }
  return NULL;
}

static const Elf64_Sym *find_symbol(const void *cubin, const char *name, size_t *index) {
  const Elf64_Shdr *table = find_section(cubin, ".symtab", "");
  const Elf64_Sym *symbols = contents_of(cubin, table);
  const char *names = contents_of(cubin, &sections_of(cubin)[table->sh_link]);
  for (*index = 0; *index < table->sh_size / sizeof *symbols; ++*index)
    if (strcmp(names + symbols[*index].st_name, name) == 0) return &symbols[*index];
  return NULL;
}

// The attribute after `previous`, or the first one after NULL.
static const attribute *next_attribute(const void *cubin, const Elf64_Shdr *section,
                                       const attribute *previous) {
  const char *start = contents_of(cubin, section);
  const char *next = previous ? (const char *)previous->words : start;
  if (previous && previous->format == SIZED_FORMAT) next += previous->size;
  return next < start + section->sh_size ? (const void *)next : NULL;
}

static void read_parameter(const attribute *found, CUkernel kernel) {
  size_t index = found->words[1] & 0xffff;
  size_t size = found->kind == PARAMETER ? found->words[2] >> 18 : found->words[2] & 0xffff;
  kernel->parameters[index] = (parameter){.offset = found->words[1] >> 16, .size = size};
  kernel->parameter_count++;
}

static int read_registers(const void *cubin, const char *name) {
  const Elf64_Shdr *section = find_section(cubin, ".nv.info", "");
  const attribute *each = NULL;
  size_t symbol;
  find_symbol(cubin, name, &symbol);
  while ((each = next_attribute(cubin, section, each)))
    if (each->kind == REGISTERS && each->words[0] == symbol) return (int)each->words[1];
  return 0;
}

// Code for compute capability 9.0 and later counts the shared memory that the system reserves.
static int read_static_shared(const void *cubin, const char *name) {
  const Elf64_Shdr *section = find_section(cubin, ".nv.shared.", name);
  int size = section ? (int)section->sh_size : 0;
  bool reserves = find_section(cubin, ".nv.shared.reserved.0", "");
  return reserves && size >= RESERVED_SHARED ? size - RESERVED_SHARED : size;
}

bool read_kernel(const void *cubin, const char *name, CUkernel kernel) {
  const Elf64_Shdr *section = find_section(cubin, ".nv.info.", name);
  if (!section) return false;
  // No parameter is described in fewer bytes than it takes here.
  kernel->parameters = zeroed(section->sh_size);
  const attribute *each = NULL;
  while ((each = next_attribute(cubin, section, each))) {
    if (each->kind == PARAMETER || each->kind == LARGE_PARAMETER) read_parameter(each, kernel);
    if (each->kind == THREAD_BOUND)
      kernel->thread_bound = (int)(each->words[0] * each->words[1] * each->words[2]);
  }
  kernel->registers = read_registers(cubin, name);
  kernel->static_shared = read_static_shared(cubin, name);
  return true;
}

size_t global_size(const void *cubin, const char *name) {
  size_t index;
  const Elf64_Sym *symbol = find_symbol(cubin, name, &index);
  return symbol ? symbol->st_size : 0;
}
