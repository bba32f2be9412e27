/* Each level is an area average. Only the first octave reads the photo; every later level halves
 * the one an octave before it, which adds no blur. */
#include "detect/cascade/pyramid.h"

#include <math.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"
#include "detect/cascade/kernels.h"
#include "image/resample.h"

/* The first octave's source keeps this many pixels for each of a level's. Less would blur. */
static const float base_detail = 1.4F;

static int level_of(float face_size)
{
    return (int)lrintf(SPF_OCTAVE_LEVELS * log2f(face_size / SPF_WINDOW));
}

static void plan_levels(spf_pyramid *pyramid, spf_image photo, spf_scope scope)
{
    pyramid->count = 0;
    pyramid->size = 0;
    pyramid->border = scope.border;
    for (int k = SPF_MAX(level_of(scope.min_size), 0); k <= level_of(scope.max_size); k++) {
        float scale = exp2f((float)k / SPF_OCTAVE_LEVELS);
        int width = (int)lrintf((float)photo.width / scale) + 2 * scope.border;
        int height = (int)lrintf((float)photo.height / scale) + 2 * scope.border;
        if (width < SPF_WINDOW || height < SPF_WINDOW)
            break;
        pyramid->levels[pyramid->count++] = (spf_level){{NULL, width, height, width}, scale};
        pyramid->size += (size_t)width * (size_t)height;
    }
}

/* Fills a level, whose border is `border`, from one whose border is `source_border`. */
static spf_status shrink(spf_level level, int border, spf_image source, float source_scale,
                         int source_border, spf_isa isa)
{
    float ratio = level.scale / source_scale;
    float corner = (float)source_border - (float)border * ratio;
    spf_rect area = {corner, corner, (float)level.image.width * ratio,
                     (float)level.image.height * ratio};
    return spf_resample(level.image, source, area, isa);
}

static spf_status fill_first_octave(const spf_pyramid *pyramid, spf_image photo, spf_isa isa)
{
    spf_level base = {.scale = fmaxf(floorf(pyramid->levels[0].scale / base_detail), 1)};
    spf_status status = SPF_OK;
    if (base.scale > 1) {
        SPF_TRY(spf_grey_create(&base.image, (int)ceilf((float)photo.width / base.scale),
                                (int)ceilf((float)photo.height / base.scale)));
        status = shrink(base, 0, photo, 1, 0, isa);
        photo = spf_grey_view(base.image);
    }
    for (int i = 0; i < SPF_MIN(pyramid->count, SPF_OCTAVE_LEVELS) && status == SPF_OK; i++)
        status = shrink(pyramid->levels[i], pyramid->border, photo, base.scale, 0, isa);
    free(base.image.pixels);
    return status;
}

spf_status spf_pyramid_build(spf_pyramid *out, spf_image photo, spf_scope scope)
{
    plan_levels(out, photo, scope);
    uint8_t *next = out->pixels = spf_alloc(out->size + SPF_SWEEP_SLACK, 1);
    if (!next)
        return SPF_FAIL_MEMORY();
    for (int i = 0; i < out->count; i++) {
        out->levels[i].image.pixels = next;
        next += out->levels[i].image.height * out->levels[i].image.stride;
    }
    memset(next, 0, SPF_SWEEP_SLACK);

    spf_status status = out->count > 0 ? fill_first_octave(out, photo, scope.isa) : SPF_OK;
    for (int i = SPF_OCTAVE_LEVELS; i < out->count && status == SPF_OK; i++) {
        spf_level source = out->levels[i - SPF_OCTAVE_LEVELS];
        status = shrink(out->levels[i], out->border, spf_grey_view(source.image), source.scale,
                        out->border, scope.isa);
    }
    if (status != SPF_OK)
        free(out->pixels);
    return status;
}
