/* Runs a fuzz target on the files named, for builds without libFuzzer. */
#include "fuzz.h"

#include "io/file.h"

static spf_status accept_any(const uint8_t *bytes, size_t size)
{
    (void)bytes, (void)size;
    return SPF_OK;
}

int main(int argc, char **argv)
{
    expect(argc > 1);
    for (int i = 1; i < argc; i++) {
        spf_bytes file;
        puts(argv[i]);
        fflush(stdout);
        expect(spf_file_read(&file, argv[i], 1 << 20, accept_any) == SPF_OK);
        LLVMFuzzerTestOneInput(file.data, file.size);
        spf_bytes_clear(&file);
    }
    return 0;
}
