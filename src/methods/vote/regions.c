/* A region is one filtered copy of the head, kept inside a mask and a rectangle, as in the paper's
 * table V. Regions share their copies, so the masks are applied after the filters. That also keeps
 * a mask's own edge out of the window normalisation, which would stretch it to full contrast. */
#include "methods/vote/regions.h"

#include <string.h>

#include "core/error.h"
#include "core/util.h"

enum { SMOOTHING_WINDOW = 5, UNSHARP_WINDOW = 11, DILATION_WINDOW = 9 };

/* Rectangles are in sixteenths of the head. */
enum { UNITS = 16 };

static const struct region {
    const char *label;
    spf_plane source, mask;
    spf_box kept, shown; /* `shown` is for explanations, where it is not `kept` */
} table[SPF_REGIONS] = {
    {"head", SPF_PLANE_GAUSSIAN, SPF_PLANE_HEAD, {0, 0, 16, 16}, {0}},
    {"face", SPF_PLANE_MEDIAN, SPF_PLANE_FACE, {0, 0, 16, 16}, {2, 3, 12, 13}},
    {"hair", SPF_PLANE_MEDIAN, SPF_PLANE_HAIR, {0, 0, 16, 16}, {0, 0, 16, 3}},
    {"fine contours", SPF_PLANE_MEDIAN_CONTOURS, SPF_PLANE_HEAD, {0, 0, 16, 16}, {0}},
    {"coarse contours", SPF_PLANE_GAUSSIAN_CONTOURS, SPF_PLANE_HEAD, {0, 0, 16, 16}, {0}},
    {"lower half", SPF_PLANE_MEDIAN, SPF_PLANE_HEAD, {0, 8, 16, 8}, {0}},
    {"upper half", SPF_PLANE_MEDIAN, SPF_PLANE_HEAD, {0, 0, 16, 8}, {0}},
    {"left half", SPF_PLANE_MEDIAN, SPF_PLANE_HEAD, {0, 0, 8, 16}, {0}},
    {"right half", SPF_PLANE_MEDIAN, SPF_PLANE_HEAD, {8, 0, 8, 16}, {0}},
    {"forehead", SPF_PLANE_GAUSSIAN, SPF_PLANE_HEAD, {0, 1, 16, 5}, {0}},
    {"eyes", SPF_PLANE_GAUSSIAN, SPF_PLANE_HEAD, {0, 4, 16, 5}, {0}},
    {"nose and mouth", SPF_PLANE_GAUSSIAN, SPF_PLANE_HEAD, {0, 9, 16, 5}, {0}},
};

static spf_status find_masks(const spf_grey *planes, const spf_region_options *options,
                             const spf_face *face, spf_isa isa)
{
    spf_grey head = planes[SPF_PLANE_HEAD];
    SPF_TRY(spf_head_masks(&planes[SPF_PLANE_HEAD], &options->segmenter, face,
                           spf_grey_view(planes[SPF_PLANE_RESIZED]), isa));
    if (!options->segment && !face->mask.pixels)
        memset(head.pixels, 255, (size_t)head.width * (size_t)head.height);
    spf_subtract(planes[SPF_PLANE_HAIR], spf_grey_view(head), spf_grey_view(planes[SPF_PLANE_FACE]),
                 isa);
    return SPF_OK;
}

/* The unsharp filter: turns a blurred copy into what the blur took away, made broad enough for the
 * low band to see. */
static spf_status keep_contours(spf_grey blurred, spf_image sharp, spf_isa isa)
{
    spf_subtract(blurred, sharp, spf_grey_view(blurred), isa);
    return spf_dilate(blurred, spf_grey_view(blurred), DILATION_WINDOW, isa);
}

static spf_status filter(const spf_grey *planes, const spf_head_options *options, spf_isa isa)
{
    spf_image resized = spf_grey_view(planes[SPF_PLANE_RESIZED]), even = resized;
    if (options->normalise) {
        SPF_TRY(spf_normalise_windows(planes[SPF_PLANE_NORMALISED], resized, options->window, isa));
        even = spf_grey_view(planes[SPF_PLANE_NORMALISED]);
    }
    SPF_TRY(spf_gaussian(planes[SPF_PLANE_GAUSSIAN], even, SMOOTHING_WINDOW, isa));
    SPF_TRY(spf_median(planes[SPF_PLANE_MEDIAN], even, isa));
    SPF_TRY(spf_median(planes[SPF_PLANE_MEDIAN_CONTOURS], resized, isa));
    SPF_TRY(keep_contours(planes[SPF_PLANE_MEDIAN_CONTOURS], resized, isa));
    SPF_TRY(spf_gaussian(planes[SPF_PLANE_GAUSSIAN_CONTOURS], resized, UNSHARP_WINDOW, isa));
    return keep_contours(planes[SPF_PLANE_GAUSSIAN_CONTOURS], resized, isa);
}

spf_status spf_regions_prepare(spf_regions *out, const spf_region_options *options,
                               const spf_face *face, spf_isa isa)
{
    *out = (spf_regions){.fill = (uint8_t)options->fill, .isa = isa};
    int side = spf_head_side(&options->head);
    spf_grey all;
    SPF_TRY(spf_grey_create(&all, side, side * SPF_PLANES));
    for (int i = 0; i < SPF_PLANES; i++)
        out->planes[i] = (spf_grey){spf_grey_row(all, i * side), side, side, side};
    SPF_TRY(spf_head_picture(out->planes[SPF_PLANE_RESIZED], face, isa));
    SPF_TRY(find_masks(out->planes, options, face, isa));
    return filter(out->planes, &options->head, isa);
}

void spf_regions_clear(spf_regions *regions)
{
    free(regions->planes[0].pixels);
}

spf_image spf_region_draw(spf_regions *regions, int region)
{
    const struct region *recipe = &table[region];
    spf_grey out = regions->planes[SPF_PLANE_REGION];
    int unit = out.width / UNITS;
    spf_box box = {recipe->kept.x * unit, recipe->kept.y * unit, recipe->kept.width * unit,
                   recipe->kept.height * unit};
    if (box.width < out.width || box.height < out.height)
        memset(out.pixels, 0, (size_t)out.width * (size_t)out.height);
    spf_apply_mask((spf_grey){spf_grey_row(out, box.y) + box.x, box.width, box.height, out.stride},
                   spf_image_part(spf_grey_view(regions->planes[recipe->source]), box),
                   spf_image_part(spf_grey_view(regions->planes[recipe->mask]), box),
                   recipe->mask == SPF_PLANE_FACE ? regions->fill : 0, regions->isa);
    return spf_grey_view(out);
}

const char *spf_region_label(int region)
{
    return table[region].label;
}

spf_rect spf_region_area(int region, spf_rect head)
{
    spf_box box = table[region].shown.width ? table[region].shown : table[region].kept;
    float across = head.width / UNITS, down = head.height / UNITS;
    return (spf_rect){head.x + (float)box.x * across, head.y + (float)box.y * down,
                      (float)box.width * across, (float)box.height * down};
}
