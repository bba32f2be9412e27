/* Fitting a method to labelled faces so that it can draw its workings. */
#include "core/error.h"
#include "eval/cast.h"

static spf_status fit_and_draw(spf_method *method, const spf_cast *cast, const spf_face *face,
                               spf_picture_fn *receive, void *user)
{
    spf_draw draw = {0};
    spf_status status = method->class->fit ? spf_draw_create(&draw, cast, 0) : SPF_OK;
    if (status == SPF_OK)
        status = spf_method_fit(NULL, NULL, method, &draw.faces, NULL);
    if (status == SPF_OK && method->class->illustrate)
        status = method->class->illustrate(method, &draw.faces, face, receive, user);
    spf_draw_clear(&draw);
    return status;
}

spf_status spf_method_illustrate(const char *spec, const spf_sample *samples, size_t count,
                                 const spf_face *face, spf_picture_fn *receive, void *user)
{
    SPF_REQUIRE((samples || count == 0) && face && receive);
    spf_protocol protocol = {.enroll = {samples, count}};
    spf_cast cast;
    SPF_TRY(spf_cast_create(&cast, &protocol));
    spf_method *method;
    spf_status status = spf_method_create(&method, spec, SPF_ISA_BEST);
    if (status == SPF_OK)
        status = fit_and_draw(method, &cast, face, receive, user);
    spf_method_free(method);
    spf_cast_clear(&cast);
    return status;
}
