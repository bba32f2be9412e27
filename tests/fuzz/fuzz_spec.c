/* Method specs. One that is accepted has a spelling that is accepted too and stays as it is,
 * and its method compares two faces or says why not. */
#include "fuzz.h"

#include <math.h>

#include "methods/method.h"
#include "synth/synth.h"

static void compare(const char *spec)
{
    static spf_face *faces[2];
    for (size_t i = 0; i < 2; i++)
        expect(faces[i] || spf_synth_face(&faces[i], i, 0) == SPF_OK);
    spf_answer answer;
    if (spf_compare(&answer, spec, faces[0], faces[1], NULL) != SPF_OK)
        return;
    expect(isfinite(answer.candidates[0].score));
    spf_answers_clear(&answer, 1);
}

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
    compare(method->spec);
    spf_method_free(method);
    spf_method_free(again);
    return 0;
}
