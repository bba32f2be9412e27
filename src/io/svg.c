/* Turning a program's own drawing into pixels. No file ever gets here: spf_kind_of() knows no SVG.
 */
#include <string.h>

#include "core/error.h"
#include "io/decode.h"

spf_status spf_svg_render(spf_photo *out, const char *svg)
{
    SPF_REQUIRE(out);
    *out = (spf_photo){0};
    SPF_REQUIRE(svg);
    spf_decoding job = spf_decoding_start(&(spf_load_options){.colour = true});
    job.kind = SPF_KIND_SVG;
    return spf_decoding_run(out, job, svg, strlen(svg));
}
