/* Writes a folder of synthetic people, as FOLDER/person-001/1.jpg and so on. */
#include <errno.h>
#include <glib.h>
#include <spectroface/io.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/error.h"
#include "synth/synth.h"

typedef struct request {
    int people, first_person, photos, first_photo, width, height;
    gboolean cropped;
    char *type;
} request;

static spf_status write_person(const request *ask, spf_grey canvas, const char *root, int person)
{
    char *folder = g_strdup_printf("%s/person-%03d", root, person);
    spf_status status = SPF_OK;
    if (g_mkdir_with_parents(folder, 0777) != 0)
        status = SPF_FAIL(SPF_ERR_IO, "%s: %s", folder, g_strerror(errno));
    for (int i = 0; i < ask->photos && status == SPF_OK; i++) {
        int photo = ask->first_photo + i;
        if (ask->cropped)
            spf_synth_crop(canvas, (uint64_t)person, (uint64_t)photo);
        else
            spf_synth_scene(canvas, (uint64_t)person, (uint64_t)photo);
        char *path = g_strdup_printf("%s/%d.%s", folder, photo, ask->type ? ask->type : "jpg");
        spf_image image = spf_grey_view(canvas);
        status = spf_image_save(path, &image);
        g_free(path);
    }
    g_free(folder);
    return status;
}

static spf_status write_people(const request *ask, const char *root)
{
    int width = ask->width ? ask->width : ask->cropped ? SPF_SYNTH_WIDTH : 320;
    int height = ask->height ? ask->height : ask->cropped ? SPF_SYNTH_HEIGHT : 240;
    const int numbers[] = {ask->people, ask->first_person, ask->photos, ask->first_photo};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        if (numbers[i] < 0 || numbers[i] > 1000000000)
            return SPF_FAIL(SPF_ERR_ARGUMENT, "%d is out of range", numbers[i]);
    if (width < 1 || height < 1 || width > SPF_MAX_SIDE || height > SPF_MAX_SIDE)
        return SPF_FAIL(SPF_ERR_ARGUMENT, "a side must be 1 to %d pixels", SPF_MAX_SIDE);
    spf_grey canvas;
    SPF_TRY(spf_grey_create(&canvas, width, height));
    spf_status status = SPF_OK;
    for (int i = 0; i < ask->people && status == SPF_OK; i++)
        status = write_person(ask, canvas, root, ask->first_person + i);
    free(canvas.pixels);
    return status;
}

int main(int argc, char **argv)
{
    request ask = {.people = 10, .first_person = 1, .photos = 1};
    const GOptionEntry options[] = {
        {"people", 0, 0, G_OPTION_ARG_INT, &ask.people, "How many people (10)", "N"},
        {"first-person", 0, 0, G_OPTION_ARG_INT, &ask.first_person, "Their first number (1)", "N"},
        {"photos", 0, 0, G_OPTION_ARG_INT, &ask.photos, "How many photos of each (1)", "N"},
        {"first-photo", 0, 0, G_OPTION_ARG_INT, &ask.first_photo,
         "Their first number (0, which is frontal and evenly lit)", "N"},
        {"cropped", 0, 0, G_OPTION_ARG_NONE, &ask.cropped, "Tight crops instead of scenes", NULL},
        {"width", 0, 0, G_OPTION_ARG_INT, &ask.width, "In pixels (320, or cropped 92)", "N"},
        {"height", 0, 0, G_OPTION_ARG_INT, &ask.height, "In pixels (240, or cropped 112)", "N"},
        {"type", 0, 0, G_OPTION_ARG_STRING, &ask.type, "jpg, png or pgm (jpg)", "TYPE"},
        {0},
    };
    GOptionContext *context = g_option_context_new("FOLDER - write photos of synthetic people");
    g_option_context_add_main_entries(context, options, NULL);
    GError *error = NULL;
    spf_status status;
    if (!g_option_context_parse(context, &argc, &argv, &error))
        status = SPF_FAIL(SPF_ERR_ARGUMENT, "%s", error->message);
    else if (argc != 2)
        status = SPF_FAIL(SPF_ERR_ARGUMENT, "give one folder; see --help");
    else
        status = write_people(&ask, argv[1]);
    if (status != SPF_OK)
        fprintf(stderr, "spectroface-synth: %s\n", spf_last_error());
    g_clear_error(&error);
    g_option_context_free(context);
    g_free(ask.type);
    return status == SPF_OK ? 0 : 2;
}
