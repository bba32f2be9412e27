/* The papers' figures as SVG files: plots, and sheets of captioned pictures. */
#include "common/files.h"
#include "reproduce/study.h"

/* In SVG units. */
enum { CELL = 128, MARGIN = 16, GAP = 12, TITLE = 42, CAPTION = 28, LEAST_WIDTH = 560 };

typedef struct sheet {
    const figure *wanted;
    GString *body;
    int count;
} sheet;

static spf_status save(const study *work, const char *file, const GString *svg)
{
    g_autofree char *path = g_build_filename(work->folder, file, NULL);
    return cli_output_write(path, svg);
}

spf_status study_plot(const study *work, const char *file, plot *chart)
{
    g_autoptr(GString) svg = g_string_new(NULL);
    plot_write(svg, chart);
    return work->folder ? save(work, file, svg) : SPF_OK;
}

/* Sheets of few pictures show them larger. */
static int cell_of(const figure *wanted)
{
    return wanted->across > 2 ? CELL : 2 * CELL;
}

static spf_status place(sheet *page, const char *caption, const spf_image *picture)
{
    int cell = cell_of(page->wanted);
    int x = MARGIN + page->count % page->wanted->across * (cell + GAP);
    int y = TITLE + page->count / page->wanted->across * (cell + CAPTION);
    page->count++;
    plot_append_label(page->body, x + cell / 2.0, y + cell + 16, "text-anchor='middle'", caption);
    g_string_append_printf(page->body,
                           "<image x='%d' y='%d' width='%d' height='%d' "
                           "style='image-rendering:pixelated' href='",
                           x, y, cell, cell);
    CLI_TRY(plot_append_picture(page->body, picture, SPF_ENCODE_PNG));
    g_string_append(page->body, "'/>\n");
    return SPF_OK;
}

static spf_status receive(void *user, const char *series, int number, const spf_image *picture)
{
    sheet *page = user;
    for (size_t i = 0; i < G_N_ELEMENTS(page->wanted->parts); i++) {
        if (g_strcmp0(page->wanted->parts[i].series, series) != 0)
            continue;
        g_autoptr(GString) caption = g_string_new(page->wanted->parts[i].caption);
        g_autofree char *digits = g_strdup_printf("%d", number + page->wanted->parts[i].offset);
        g_string_replace(caption, "#", digits, 0);
        g_auto(GStrv) choices = g_strsplit(caption->str, "|", 0);
        return place(page, choices[choices[1] && number > 0], picture);
    }
    return SPF_OK;
}

spf_status study_draw(const study *work, const database *data, const figure *wanted)
{
    if (!work->folder || !data->example)
        return SPF_OK;
    g_autoptr(GString) body = g_string_new(NULL);
    sheet page = {wanted, body, 0};
    CLI_TRY(spf_method_illustrate(wanted->method, data->all.items, data->all.count, data->example,
                                  receive, &page));

    int cell = cell_of(wanted), rows = (page.count + wanted->across - 1) / wanted->across;
    int width = 2 * MARGIN + wanted->across * (cell + GAP) - GAP;
    g_autoptr(GString) svg = g_string_new(NULL);
    plot_open_svg(svg, MAX(width, LEAST_WIDTH), TITLE + rows * (cell + CAPTION) + GAP / 2,
                  wanted->title);
    g_string_append_printf(svg, "%s</svg>\n", body->str);
    return save(work, wanted->file, svg);
}
