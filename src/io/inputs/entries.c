#include "io/inputs/entries.h"

#include <string.h>

char *spf_stem_of(const char *path)
{
    char *name = g_path_get_basename(path);
    char *dot = strrchr(name, '.');
    if (dot && dot > name && !strchr(dot, ' '))
        *dot = '\0';
    return name;
}

struct spf_inputs_state *spf_entries_state(spf_inputs *inputs)
{
    if (inputs->state)
        return inputs->state;
    inputs->state = g_new(struct spf_inputs_state, 1);
    *inputs->state = (struct spf_inputs_state){
        .items = g_array_new(false, false, sizeof(spf_input)),
        .origins = g_array_new(false, false, sizeof(spf_origin)),
        .lists = g_array_new(false, false, sizeof(spf_list_info)),
        .folders = g_ptr_array_new(),
        .headings = g_ptr_array_new_with_free_func(g_free),
        .texts = g_string_chunk_new(1 << 12),
    };
    return inputs->state;
}

const char *spf_entries_keep(spf_inputs *inputs, const char *text)
{
    return text ? g_string_chunk_insert(spf_entries_state(inputs)->texts, text) : NULL;
}

const char *spf_entries_printf(spf_inputs *inputs, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return spf_entries_keep(inputs, text);
}

/* The arrays move as they grow. */
static void publish(spf_inputs *inputs)
{
    inputs->items = (spf_input *)inputs->state->items->data;
    inputs->count = inputs->state->items->len;
    inputs->lists = (spf_list_info *)inputs->state->lists->data;
    inputs->list_count = inputs->state->lists->len;
}

void spf_entries_append(spf_inputs *inputs, spf_input entry, spf_origin origin)
{
    g_autofree char *stem = entry.name ? NULL : spf_stem_of(entry.path);
    entry.name = entry.name ? entry.name : stem;
    const char **texts[] = {&entry.path, &entry.name,  &entry.doubt, &entry.mask,
                            &entry.id,   &entry.error, &origin.cell};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = spf_entries_keep(inputs, *texts[i]);
    entry.face = entry.face ? spf_face_retain(entry.face) : NULL;
    g_array_append_val(inputs->state->items, entry);
    g_array_append_val(inputs->state->origins, origin);
    publish(inputs);
}

void spf_entries_add_list(spf_inputs *inputs, spf_list_info list)
{
    list.path = spf_entries_keep(inputs, list.path);
    if (list.headings) {
        const char **copies = g_new(const char *, list.width);
        for (size_t i = 0; i < list.width; i++)
            copies[i] = spf_entries_keep(inputs, list.headings[i]);
        g_ptr_array_add(inputs->state->headings, copies);
        list.headings = copies;
    }
    g_array_append_val(inputs->state->lists, list);
    publish(inputs);
}

void spf_entries_truncate(spf_inputs *inputs, size_t count, size_t lists)
{
    if (!inputs->state)
        return;
    for (size_t i = count; i < inputs->count; i++)
        spf_face_free((spf_face *)inputs->items[i].face);
    g_array_set_size(inputs->state->items, (guint)count);
    g_array_set_size(inputs->state->origins, (guint)count);
    g_array_set_size(inputs->state->lists, (guint)lists);
    publish(inputs);
}

void spf_entries_drop_first(spf_inputs *inputs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        spf_face_free((spf_face *)inputs->items[i].face);
    g_array_remove_range(inputs->state->items, 0, (guint)count);
    g_array_remove_range(inputs->state->origins, 0, (guint)count);
    publish(inputs);
}

void spf_entries_doubt(spf_inputs *inputs, size_t index, const char *reason)
{
    inputs->items[index].name = "";
    inputs->items[index].doubt = reason;
}

void spf_inputs_clear(spf_inputs *inputs)
{
    if (!inputs || !inputs->state)
        return;
    struct spf_inputs_state *state = inputs->state;
    spf_entries_truncate(inputs, 0, 0);
    g_array_unref(state->items);
    g_array_unref(state->origins);
    g_array_unref(state->lists);
    g_ptr_array_unref(state->folders);
    g_ptr_array_unref(state->headings);
    g_string_chunk_free(state->texts);
    g_free(state);
    *inputs = (spf_inputs){.options = inputs->options};
}
