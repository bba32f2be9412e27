/* Boxes are painted straight onto the photo's pixels. Only a name goes through SVG, for the shaping
 * of its script, and comes back as a stencil whose width can be measured. */
#include "draw/boxes.h"

#include "common/console.h"
#include "common/files.h"
#include "common/plot.h"
#include "common/text.h"

enum { LEAST_LETTERS = 11, LONGEST_NAME = 32 }; /* pixels high, and columns */

typedef uint8_t colour[3];

static const colour colours[] = {
    [SPF_UNKNOWN] = {184, 74, 0}, [SPF_MATCH] = {0, 122, 80}, [SPF_NEAREST] = {0, 98, 170}};

typedef struct copy {
    const cli_photo *photo;
    const spf_answer *answers;
    char *path, *error;
} copy;

static uint8_t *pixel_at(const spf_photo *photo, int x, int y)
{
    return photo->pixels + y * photo->image.stride + 3 * x;
}

/* Paints the part of the box that is inside the photo: in the colour, and white where the stencil,
 * if any, is. */
static void paint(spf_photo *photo, spf_box box, const colour ink, const spf_photo *stencil)
{
    for (int y = MAX(box.y, 0); y < MIN(box.y + box.height, photo->height); y++)
        for (int x = MAX(box.x, 0); x < MIN(box.x + box.width, photo->width); x++) {
            int white = stencil ? pixel_at(stencil, x - box.x, y - box.y)[1] : 0;
            for (int band = 0; band < 3; band++)
                pixel_at(photo, x, y)[band] =
                    (uint8_t)(ink[band] + (255 - ink[band]) * white / 255);
        }
}

/* White letters on black, with room to spare on the right. */
static spf_status make_stencil(spf_photo *out, const char *text, int letters)
{
    g_autoptr(GString) svg = g_string_new(NULL);
    g_string_printf(svg,
                    "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-size='%d' "
                    "font-family='sans-serif'><rect width='100%%' height='100%%'/>",
                    (cli_text_width(text) + 2) * letters * 5 / 4, letters * 3 / 2, letters);
    plot_append_label(svg, 0.3 * letters, 1.1 * letters, "fill='#fff'", text);
    g_string_append(svg, "</svg>");
    return spf_svg_render(out, svg->str);
}

static int inked_width(const spf_photo *stencil)
{
    int width = 0;
    for (int y = 0; y < stencil->height; y++)
        for (int x = width; x < stencil->width; x++)
            if (pixel_at(stencil, x, y)[1])
                width = x + 1;
    return width;
}

static char *label_of(const spf_answer *answer)
{
    if (answer->verdict == SPF_UNKNOWN)
        return g_strdup("unknown");
    g_autofree char *name = cli_text_shortened(answer->candidates[0].name, LONGEST_NAME);
    return g_strconcat(answer->verdict == SPF_NEAREST ? "nearest: " : "", name, NULL);
}

static int line_width(spf_box box)
{
    return MAX(box.width / 60, 2);
}

static void draw_box(spf_photo *photo, spf_box box, const colour ink)
{
    int line = line_width(box);
    paint(photo, (spf_box){box.x, box.y, box.width, line}, ink, NULL);
    paint(photo, (spf_box){box.x, box.y + box.height - line, box.width, line}, ink, NULL);
    paint(photo, (spf_box){box.x, box.y, line, box.height}, ink, NULL);
    paint(photo, (spf_box){box.x + box.width - line, box.y, line, box.height}, ink, NULL);
}

/* The name hangs under the box, and is moved in where the photo ends. */
static spf_status draw_name(spf_photo *photo, spf_box box, const spf_answer *answer)
{
    int letters = CLAMP(box.width / 8, LEAST_LETTERS, 400);
    g_autofree char *label = label_of(answer);
    g_auto(spf_photo) stencil = {0};
    CLI_TRY(make_stencil(&stencil, label, letters));
    spf_box tab = {.width = MIN(inked_width(&stencil) + letters / 3, stencil.width),
                   .height = stencil.height};
    tab.x = MAX(MIN(box.x, photo->width - tab.width), 0);
    tab.y = MAX(MIN(box.y + box.height - line_width(box), photo->height - tab.height), 0);
    paint(photo, tab, colours[answer->verdict], &stencil);
    return SPF_OK;
}

static spf_status save(const copy *job)
{
    g_auto(spf_photo) photo = {0};
    CLI_TRY(spf_photo_load(&photo, job->photo->input.path, &(spf_load_options){.colour = true}));
    const spf_faces *faces = &job->photo->faces;
    for (size_t i = 0; i < faces->count; i++)
        draw_box(&photo, spf_face_box(faces->items[i]), colours[job->answers[i].verdict]);
    /* The largest face is first, and its name goes on top. */
    for (size_t i = faces->count; i-- > 0;)
        CLI_TRY(draw_name(&photo, spf_face_box(faces->items[i]), &job->answers[i]));
    return spf_image_save(job->path, &photo.image);
}

static void save_one(void *copies, size_t index)
{
    copy *job = (copy *)copies + index;
    if (job->path && !cli_interrupted() && save(job) != SPF_OK)
        job->error = g_strdup(spf_last_error());
}

void cli_save_with_boxes(const char *folder, const cli_photo *photos, size_t count,
                         const spf_answer *answers)
{
    g_autofree copy *copies = g_new(copy, count);
    for (size_t i = 0; i < count; answers += photos[i++].faces.count) {
        copies[i] = (copy){.photo = &photos[i], .answers = answers};
        if (!photos[i].error &&
            cli_output_path(&copies[i].path, folder, &photos[i].input, "-named.jpg") != SPF_OK)
            copies[i].error = g_strdup(spf_last_error());
    }
    cli_for_each(count, save_one, copies);
    for (size_t i = 0; i < count; i++) {
        if (copies[i].error)
            cli_error("%s", copies[i].error);
        g_free(copies[i].path);
        g_free(copies[i].error);
    }
}
