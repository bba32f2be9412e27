/* Finding the faces of many inputs, a run at a time. */
#include <glib.h>
#include <spectroface/io.h>
#include <stdatomic.h>
#include <string.h>

#include "core/error.h"
#include "core/util.h"

enum { RUN_PHOTOS = 1024, RUN_MICROSECONDS = 500000 };

typedef struct run {
    spf_loaded *items;
    const spf_find_options *find;
    size_t max_faces;
    gint64 deadline;
    atomic_size_t taken, faces;
} run;

void spf_loaded_fail(spf_loaded *item, spf_status status, const char *reason)
{
    const char *path = item->input.path;
    bool names_file = g_str_has_prefix(reason, path) && reason[strlen(path)] == ':';
    char *error = names_file ? g_strdup(reason) : g_strconcat(path, ": ", reason, NULL);
    g_free(item->error);
    item->error = error;
    item->status = status;
}

void spf_loaded_clear(spf_loaded *item)
{
    if (!item)
        return;
    spf_faces_clear(&item->faces);
    g_clear_pointer(&item->error, g_free);
}

static spf_status find_faces(spf_faces *out, const spf_input *input, const spf_find_options *find)
{
    if (input->error)
        return SPF_FAIL(input->status ? input->status : SPF_ERR_NOT_FOUND, "%s", input->error);
    if (input->bytes)
        return spf_faces_decode(out, input->bytes, input->size, find);
    if (!input->face)
        return spf_faces_load(out, input->path, input->mask, find);
    out->items = spf_alloc(1, sizeof(spf_face *));
    if (!out->items)
        return SPF_FAIL_MEMORY();
    out->items[out->count++] = spf_face_retain(input->face);
    return SPF_OK;
}

/* Takes the next input rather than the index, so that those taken have no gaps. */
static spf_status load_next(void *context, size_t index)
{
    (void)index;
    run *self = context;
    if (self->taken > 0 &&
        (self->faces >= self->max_faces || g_get_monotonic_time() > self->deadline))
        return SPF_OK;
    spf_loaded *item = &self->items[self->taken++];
    if (item->status != SPF_OK)
        return SPF_OK;
    spf_status status = find_faces(&item->faces, &item->input, self->find);
    if (status == SPF_ERR_FACE)
        spf_error_set("%s; choose one with --face largest or --face center", spf_last_error());
    if (status != SPF_OK)
        spf_loaded_fail(item, status, spf_last_error());
    self->faces += item->faces.count;
    return SPF_OK;
}

size_t spf_loaded_fill(spf_loaded *items, size_t count, size_t max_faces,
                       const spf_find_options *find, const spf_runtime *runtime)
{
    run self = {items, find, max_faces, .deadline = g_get_monotonic_time() + RUN_MICROSECONDS};
    /* The caller reports progress between runs. */
    spf_runtime quiet = {.threads = runtime ? SPF_MAX(runtime->threads, 0) : 1};
    count = items ? SPF_MIN(count, RUN_PHOTOS) : 0;
    if (spf_parallel_for(&quiet, count, load_next, &self) != SPF_OK && count > 0 && self.taken == 0)
        load_next(&self, 0);
    return self.taken;
}
