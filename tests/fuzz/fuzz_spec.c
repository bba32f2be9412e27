/* Method specs. One that is accepted has a spelling that is accepted too, and stays as it is. */
#include "fuzz.h"

#include "methods/method.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *spec = strndup((const char *)data, size);
    spf_method *method, *again;
    spf_status status = spf_method_create(&method, spec, SPF_ISA_BEST);
    free(spec);
    if (status != SPF_OK) {
        expect(!method && (status == SPF_ERR_ARGUMENT || status == SPF_ERR_LIMIT));
        return 0;
    }
    expect(spf_method_create(&again, method->spec, SPF_ISA_BEST) == SPF_OK);
    expect(strcmp(method->spec, again->spec) == 0 && method->code_size == again->code_size);
    spf_method_free(method);
    spf_method_free(again);
    return 0;
}
