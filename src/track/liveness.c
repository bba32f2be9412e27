/* MiniFASNet, of Minivision's Silent-Face-Anti-Spoofing, sees a face and its surroundings at 80 x
 * 80 pixels and gives three logits, of which the second means live.
 *
 * It has no use for a picture without colour, as from an infrared camera at night. That is judged
 * on the whole frame, so holding up a black and white print does not turn the check off. */
#include "track/liveness.h"

#include <math.h>

#include "core/error.h"
#include "core/util.h"

enum { SIDE = 80, CLASSES = 3, LIVE_CLASS = 1 };

/* The picture's width and height, and its middle below the box's top, in units of the face's square
 * box. Training widened a box that is taller than wide 2.7 times. */
static const float across = 2.6F, down = 3.4F, middle = 0.45F;

/* A frame passes from the first probability, and fails below the second. */
static const float live_from = 0.2F, spoof_below = 0.05F;

/* Samples that are remembered, and that are enough to call a visit a spoof. */
enum { WINDOW = 7, ENOUGH = 3 };

/* A frame has colour if a few points of a grid have channels this many levels apart. */
enum { GRID = 24, TINT = 4, TINTED_POINTS = 4 };

void spf_liveness_start(spf_liveness_check *check, const spf_tracker_options *options)
{
    if (options->skip_liveness)
        check->gap = "the check is turned off";
    else if (options->find.cropped)
        check->gap = "the frames are cropped to the face";
    else if (!spf_model_find(NULL, SPF_MODEL_LIVENESS))
        check->gap = "the liveness model is not installed";
    else if (spf_onnx_locate() != SPF_OK)
        check->gap = "ONNX Runtime is not installed";
    check->impossible = check->gap;
}

static bool has_colour(spf_image image)
{
    int bytes = spf_image_layout(image).bytes, tinted = 0;
    for (int i = 0; bytes > 1 && i < GRID * GRID; i++) {
        const uint8_t *pixel = spf_image_row(image, i / GRID * image.height / GRID) +
                               (ptrdiff_t)(i % GRID * image.width / GRID) * bytes;
        tinted += abs(pixel[0] - pixel[1]) >= TINT || abs(pixel[2] - pixel[1]) >= TINT;
    }
    return tinted >= TINTED_POINTS;
}

/* As in training, the area shrinks and moves to stay inside the frame. */
static spf_rect surroundings(spf_rect box, spf_image image)
{
    float frame_width = (float)image.width, frame_height = (float)image.height;
    float unit = fminf(box.width, fminf(frame_width / across, frame_height / down));
    float width = unit * across, height = unit * down;
    float x = box.x + (box.width - width) / 2, y = box.y + middle * box.height - height / 2;
    return (spf_rect){SPF_CLAMP(x, 0, frame_width - width), SPF_CLAMP(y, 0, frame_height - height),
                      width, height};
}

/* Each pixel is the mean of the four around its point. Averaging the whole area, which training did
 * not, takes away the fine detail that shows a face to be live. */
static void sample_area(spf_planes picture, spf_image image, spf_rect area)
{
    spf_pixel_layout layout = spf_image_layout(image);
    for (int y = 0; y < SIDE; y++) {
        int top = (int)(area.y + ((float)y + 0.5F) * area.height / SIDE - 0.5F);
        const uint8_t *above = spf_image_row(image, SPF_CLAMP(top, 0, image.height - 1));
        const uint8_t *below = spf_image_row(image, SPF_CLAMP(top + 1, 0, image.height - 1));
        for (int x = 0; x < SIDE; x++) {
            int column = (int)(area.x + ((float)x + 0.5F) * area.width / SIDE - 0.5F);
            int left = SPF_CLAMP(column, 0, image.width - 1) * layout.bytes;
            int right = SPF_CLAMP(column + 1, 0, image.width - 1) * layout.bytes;
            for (int i = 0; i < 3; i++) {
                int a = left + layout.place[i], b = right + layout.place[i];
                spf_grey_row(picture.of[i], y)[x] =
                    (uint8_t)((above[a] + above[b] + below[a] + below[b] + 2) / 4);
            }
        }
    }
}

static spf_status live_probability(float *out, const spf_model *model, spf_image image,
                                   spf_rect box)
{
    uint8_t pixels[3 * SIDE * SIDE];
    spf_planes picture = spf_planes_over(pixels, SIDE, SIDE);
    sample_area(picture, image, surroundings(box, image));
    float logits[CLASSES], sum = 0;
    SPF_TRY(spf_model_run(&(spf_model_output){NULL, logits, CLASSES}, 1, model, &picture,
                          SPF_INPUT_BGR));
    for (int i = 0; i < CLASSES; i++)
        sum += expf(logits[i] - logits[LIVE_CLASS]);
    *out = 1 / sum;
    return SPF_OK;
}

spf_status spf_liveness_sample(spf_live_sample *out, spf_liveness_check *check,
                               spf_input_frame *frame, spf_rect box)
{
    *out = SPF_SAMPLE_UNCHECKED;
    if (check->impossible)
        return SPF_OK;
    spf_image image;
    SPF_TRY(spf_input_frame_colour(&image, frame));
    check->gap = has_colour(image) ? NULL : "the frames have no colour";
    if (check->gap)
        return SPF_OK;
    SPF_TRY(check->model ? SPF_OK : spf_model_open(&check->model, SPF_MODEL_LIVENESS));
    float live;
    SPF_TRY(live_probability(&live, check->model, image, box));
    *out = live >= live_from    ? SPF_SAMPLE_LIVE
           : live < spoof_below ? SPF_SAMPLE_SPOOF
                                : SPF_SAMPLE_UNSURE;
    return SPF_OK;
}

void spf_live_history_add(spf_live_history *history, bool passed)
{
    history->passed = (history->passed << 1 | passed) & ((1U << WINDOW) - 1);
    history->count = SPF_MIN(history->count + 1, WINDOW);
}

void spf_live_history_append(spf_live_history *history, spf_live_history later)
{
    for (int i = later.count; i-- > 0;)
        spf_live_history_add(history, later.passed >> i & 1);
}

spf_liveness spf_live_history_verdict(spf_live_history history)
{
    if (history.count == 0)
        return SPF_LIVE_UNCHECKED;
    return 2 * __builtin_popcount(history.passed) > history.count ? SPF_LIVE_YES : SPF_LIVE_NO;
}

bool spf_live_history_is_settled(spf_live_history history)
{
    int passes = __builtin_popcount(history.passed);
    return history.count >= ENOUGH &&
           SPF_MIN(passes, history.count - passes) <= history.count / WINDOW;
}
