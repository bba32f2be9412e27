#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for tee() */
#include "enroll/inputs.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/console.h"
#include "common/text.h"
#include "common/video.h"

spf_status enroll_read_columns(spf_input_options *options, char *const *choices)
{
    for (; choices && *choices; choices++) {
        const char *heading = strchr(*choices, '=');
        g_autofree char *what = g_strndup(*choices, heading ? (size_t)(heading - *choices) : 0);
        spf_column column = 0;
        while (column < SPF_COLUMN_COUNT && !g_str_equal(what, spf_column_name(column)))
            column++;
        if (!heading || column == SPF_COLUMN_COUNT)
            return CLI_FAIL(SPF_ERR_ARGUMENT,
                            "--column takes id, name, first, middle, last, photo or mask, then = "
                            "and a heading or number, not \"%s\"",
                            *choices);
        options->columns[column] = heading + 1;
    }
    return SPF_OK;
}

/* Reads the start of standard input and leaves it there, be it a file, a socket or a pipe. */
static ssize_t peek(uint8_t *bytes, size_t size)
{
    ssize_t got = pread(STDIN_FILENO, bytes, size, lseek(STDIN_FILENO, 0, SEEK_CUR));
    got = got < 0 ? recv(STDIN_FILENO, bytes, size, MSG_PEEK) : got;
    int copy[2];
    if (got >= 0 || pipe(copy) != 0)
        return got;
    got = tee(STDIN_FILENO, copy[1], size, 0);
    got = got > 0 ? read(copy[0], bytes, (size_t)got) : got;
    close(copy[0]);
    close(copy[1]);
    return got;
}

static bool is_video(const char *path, bool one_person)
{
    if (!g_str_equal(path, "-"))
        return spf_is_video(path);
    uint8_t head[64];
    ssize_t size = peek(head, sizeof head);
    if (size <= 0 || spf_is_photo(head, (size_t)size))
        return false;
    return one_person || (size >= 4 && memcmp(head, "YUV4", 4) == 0);
}

static spf_status add_video(spf_inputs *inputs, const char *path, const char *label,
                            const spf_find_options *find)
{
    if (!inputs->options.name && !inputs->options.id)
        return CLI_FAIL(SPF_ERR_ARGUMENT, "%s: say with --name whom the video shows", label);
    spf_faces picked = {0};
    spf_status status = cli_video_pick(&picked, path, *find);
    for (size_t i = 0; status == SPF_OK && i < picked.count; i++)
        status = spf_inputs_add_face(inputs, label, picked.items[i]);
    spf_faces_clear(&picked);
    return status;
}

static void add_input(spf_inputs *inputs, const char *path, const spf_find_options *find)
{
    bool video = is_video(path, inputs->options.name || inputs->options.id);
    char label[SPF_VIDEO_LABEL_SIZE]; /* has no camera's password */
    spf_video_label(label, path);
    spf_status status = video ? add_video(inputs, path, label, find) : spf_inputs_add(inputs, path);
    if (status != SPF_OK)
        spf_inputs_add_failure(inputs, video ? label : path, status);
}

static void tell_columns(const spf_list_info *list)
{
    g_autoptr(GString) text = g_string_new("");
    for (spf_column column = 0; column < SPF_COLUMN_COUNT; column++) {
        size_t number = list->column[column];
        if (number == 0 || number > list->width)
            continue;
        bool part = column >= SPF_COLUMN_FIRST && column <= SPF_COLUMN_LAST;
        g_string_append_printf(text, "%s%s%s from ", text->len ? ", " : "", spf_column_name(column),
                               part ? " name" : "");
        if (list->headings && *list->headings[number - 1])
            g_string_append_printf(text, "\"%s\"", list->headings[number - 1]);
        else
            g_string_append_printf(text, "column %zu", number);
    }
    cli_remark("%s: %s%s.", list->path, text->str,
               list->column[SPF_COLUMN_ID] ? "" : ", and no id");
}

spf_status enroll_read_inputs(spf_inputs *inputs, char *const *paths, const spf_find_options *find)
{
    for (; *paths; paths++)
        add_input(inputs, *paths, find);
    for (size_t i = 0; i < inputs->list_count; i++)
        tell_columns(&inputs->lists[i]);
    CLI_TRY(spf_inputs_join(inputs));
    if (inputs->unlisted > 0)
        cli_warn("left out %zu photo%s that no row clearly names, such as %s", inputs->unlisted,
                 cli_plural(inputs->unlisted), inputs->first_unlisted);
    return SPF_OK;
}
