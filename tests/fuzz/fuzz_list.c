/* Lists of photos, and the names in them. */
#include "fuzz.h"

#include "io/inputs.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    spf_inputs inputs = {0};
    spf_status status = spf_list_read(&inputs, data, size, "no-such-folder");
    expect(status == SPF_OK || status == SPF_ERR_FORMAT || status == SPF_ERR_LIMIT);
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
