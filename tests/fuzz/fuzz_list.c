/* Lists of photos, and the names in them. */
#include "fuzz.h"

#include <spectroface/io.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    spf_inputs inputs = {0};
    spf_status status =
        spf_inputs_add_bytes(&inputs, "list.csv", size ? data : (const void *)"", size);
    if (status == SPF_OK)
        spf_inputs_join(&inputs);
    expect(status == SPF_OK || status == SPF_ERR_FORMAT || status == SPF_ERR_LIMIT ||
           status == SPF_ERR_NOT_FOUND);
    for (size_t i = 0; i < inputs.count; i++) {
        const spf_input *entry = &inputs.items[i];
        expect(*entry->path && !strchr(entry->path, '\n'));
        expect(!*entry->name == !!entry->doubt);
        char once[SPF_NAME_SIZE], twice[SPF_NAME_SIZE];
        if (spf_name_normalise(once, entry->name) == SPF_OK)
            expect(spf_name_normalise(twice, once) == SPF_OK && strcmp(once, twice) == 0);
    }
    spf_inputs_clear(&inputs);
    return 0;
}
