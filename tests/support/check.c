/* Usage: CHECK [TARGET]. Checks that target, which must be there, or else all that the CPU has. */
#include "support/check.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static struct mapping {
    void *start;
    size_t size;
} mappings[4096];
static size_t mapping_count, checks;
static bool guard_start;
static const char *target = "";

void check_that(bool holds, const char *text, const char *file, int line)
{
    checks++;
    if (holds)
        return;
    fprintf(stderr, "%s:%d: on %s: %s\n", file, line, target, text);
    exit(1);
}

void *check_buffer(spf_random *random, size_t size)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE), room = spf_round_up(size + 1, page);
    uint8_t *start = mmap(NULL, room + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED || mapping_count == SPF_COUNT(mappings) ||
        mprotect(start + page, room, PROT_READ | PROT_WRITE) != 0)
        check_that(false, "out of buffers: call check_release()", __FILE__, __LINE__);
    mappings[mapping_count++] = (struct mapping){start, room + 2 * page};
    uint8_t *bytes = start + page + (guard_start ? 0 : room - size);
    for (size_t i = 0; i < size; i++) {
        uint64_t draw = spf_random_next(random);
        bytes[i] = (uint8_t)(draw % 8 == 0 ? 0 : draw % 8 == 1 ? 255 : draw >> 8);
    }
    return bytes;
}

void check_release(void)
{
    for (; mapping_count > 0; mapping_count--)
        munmap(mappings[mapping_count - 1].start, mappings[mapping_count - 1].size);
}

int main(int argc, char **argv)
{
    for (spf_isa isa = SPF_ISA_SSE2; isa < SPF_ISA_COUNT; isa++) {
        target = spf_isa_name(isa);
        if (argc > 1 && strcmp(argv[1], target) != 0)
            continue;
        if (spf_isa_resolve(isa) != isa) {
            printf("%s: skipped, as this CPU lacks it\n", target);
            continue;
        }
        size_t before = checks;
        spf_random random = {1};
        for (int pass = 0; pass < 2; pass++) {
            guard_start = pass;
            check_kernels(isa, &random);
            check_release();
        }
        printf("%s: %zu comparisons agree\n", target, checks - before);
    }
    return checks == 0 && (argc > 1 || spf_isa_resolve(SPF_ISA_BEST) != SPF_ISA_SCALAR);
}
