#include "common/plot.h"

#include <math.h>

#include "common/text.h"

/* The page, in SVG units: the frame of the axes, and the legend below it. */
enum {
    WIDTH = 560,
    LEFT = 66,
    RIGHT = 536,
    TOP = 44,
    BOTTOM = 304,
    LEGEND_TOP = 368,
    LEGEND_ROW = 19,
    LEGEND_KEY = 26,     /* a line sample and the gap after it */
    LETTER_WIDTH = 7,    /* generous for 12-unit type */
    LONGEST_LABEL = 62,  /* letters that fit in one row */
    INTERVALS_WANTED = 6 /* between the ticks of a linear axis */
};

typedef struct {
    double x, y, spread;
} point;

typedef struct {
    char *label;
    const char *colour;
    plot_style style;
    GArray *points;
} series;

struct plot {
    char *title;
    plot_axis x, y;
    GArray *series;
    double mark;
    char *mark_label;
};

const char *plot_colour(size_t index)
{
    /* Okabe and Ito's palette without its yellow, then three from Paul Tol's. */
    static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00",
                                          "#56b4e9", "#222222", "#882255", "#999933", "#332288"};
    return colours[index % G_N_ELEMENTS(colours)];
}

void plot_append_text(GString *out, const char *text)
{
    g_autofree char *valid = cli_text_printable(text);
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    g_string_append(out, escaped);
}

spf_status plot_append_picture(GString *out, const spf_image *picture, spf_encoding encoding)
{
    spf_bytes file;
    CLI_TRY(spf_image_encode(&file, picture, encoding));
    g_autofree char *text = g_base64_encode(file.data, file.size);
    spf_bytes_clear(&file);
    g_string_append_printf(out, "data:image/%s;base64,%s",
                           encoding == SPF_ENCODE_JPEG ? "jpeg" : "png", text);
    return SPF_OK;
}

void plot_append_label(GString *out, double x, double y, const char *attributes, const char *text)
{
    g_string_append_printf(out, "<text x='%.1f' y='%.1f' %s>", x, y, attributes);
    plot_append_text(out, text);
    g_string_append(out, "</text>\n");
}

void plot_open_svg(GString *out, int width, int height, const char *title)
{
    g_string_append_printf(out,
                           "<svg xmlns='http://www.w3.org/2000/svg' role='img' width='%d' "
                           "height='%d' viewBox='0 0 %d %d' font-family='system-ui, sans-serif' "
                           "font-size='12' fill='#3d4450'>\n<title>",
                           width, height, width, height);
    plot_append_text(out, title);
    g_string_append(out, "</title>\n<rect width='100%' height='100%' fill='#fff'/>\n");
    plot_append_label(out, 16, 25, "font-size='14' font-weight='600' fill='#1b1f27'", title);
}

plot *plot_new(const char *title, plot_axis x, plot_axis y)
{
    plot *chart = g_new0(plot, 1);
    chart->title = g_strdup(title);
    chart->x = x;
    chart->y = y;
    chart->series = g_array_new(FALSE, FALSE, sizeof(series));
    return chart;
}

static series *series_at(const plot *chart, guint index)
{
    return &g_array_index(chart->series, series, index);
}

static point point_at(const series *line, guint index)
{
    return g_array_index(line->points, point, index);
}

void plot_add_series(plot *chart, const char *label, size_t colour, plot_style style)
{
    series line = {cli_text_shortened(label, LONGEST_LABEL), plot_colour(colour), style,
                   g_array_new(FALSE, FALSE, sizeof(point))};
    g_array_append_val(chart->series, line);
}

void plot_add_point(plot *chart, double x, double y, double spread)
{
    point added = {x, y, spread};
    if (isfinite(x) && isfinite(y) && isfinite(spread))
        g_array_append_val(series_at(chart, chart->series->len - 1)->points, added);
}

void plot_mark(plot *chart, double x, const char *label)
{
    g_free(chart->mark_label);
    chart->mark = x;
    chart->mark_label = isfinite(x) ? g_strdup(label) : NULL;
}

/* 1, 2 or 5 times a power of ten. */
static double tick_step(const plot_axis *axis)
{
    double rough = (axis->max - axis->min) / INTERVALS_WANTED;
    double power = pow(10, floor(log10(rough)));
    double digit = rough / power;
    double step = power * (digit < 1.5 ? 1 : digit < 3.2 ? 2 : digit < 7 ? 5 : 10);
    return axis->whole ? fmax(step, 1) : step;
}

/* Gives an axis with no range the round one that holds low..high. */
static void fit_axis(plot_axis *axis, double low, double high)
{
    if (axis->min < axis->max)
        return;
    axis->max = fmin(isfinite(high) ? high : 1, axis->cap > 0 ? axis->cap : INFINITY);
    axis->min = low < axis->max ? low : axis->max - fmax(1, fabs(axis->max) / 10);
    double step = tick_step(axis);
    axis->min = step * floor(axis->min / step + 1e-9);
    axis->max = step * ceil(axis->max / step - 1e-9);
}

static void fit_axes(plot *chart)
{
    point low = {.x = INFINITY, .y = INFINITY};
    point high = {.x = -INFINITY, .y = -INFINITY};
    if (chart->mark_label)
        low.x = high.x = chart->mark;
    for (guint s = 0; s < chart->series->len; s++) {
        const series *line = series_at(chart, s);
        for (guint i = 0; i < line->points->len; i++) {
            point p = point_at(line, i);
            low = (point){.x = fmin(low.x, p.x), .y = fmin(low.y, p.y - p.spread)};
            high = (point){.x = fmax(high.x, p.x), .y = fmax(high.y, p.y + p.spread)};
        }
    }
    fit_axis(&chart->x, low.x, high.x);
    fit_axis(&chart->y, low.y, high.y);
}

/* How far along the axis `value` lies, from 0 to 1. */
static double along(const plot_axis *axis, double value)
{
    value = CLAMP(value, axis->min, axis->max);
    if (axis->logarithmic)
        return log(value / axis->min) / log(axis->max / axis->min);
    return (value - axis->min) / (axis->max - axis->min);
}

static double page_x(const plot *chart, double x)
{
    return LEFT + along(&chart->x, x) * (RIGHT - LEFT);
}

static double page_y(const plot *chart, double y)
{
    return BOTTOM - along(&chart->y, y) * (BOTTOM - TOP);
}

static void draw_tick(GString *out, const plot *chart, const plot_axis *axis, double value)
{
    g_autofree char *text = g_strdup_printf("%g%s", value, axis->unit ? axis->unit : "");
    if (axis == &chart->x) {
        double x = page_x(chart, value);
        g_string_append_printf(out, "<path d='M%.1f %dV%d' stroke='#e6e9ee'/>", x, TOP, BOTTOM);
        plot_append_label(out, x, BOTTOM + 18, "text-anchor='middle'", text);
    } else {
        double y = page_y(chart, value);
        g_string_append_printf(out, "<path d='M%d %.1fH%d' stroke='#e6e9ee'/>", LEFT, y, RIGHT);
        plot_append_label(out, LEFT - 7, y + 4, "text-anchor='end'", text);
    }
}

/* Ticks fall on the multiples of the step, or on the powers of ten. */
static void draw_ticks(GString *out, const plot *chart, const plot_axis *axis)
{
    double step = tick_step(axis);
    double first = axis->logarithmic ? log10(axis->min) : axis->min / step;
    double last = axis->logarithmic ? log10(axis->max) : axis->max / step;
    for (long i = lround(ceil(first - 1e-9)); i <= lround(floor(last + 1e-9)); i++)
        draw_tick(out, chart, axis, axis->logarithmic ? pow(10, (double)i) : (double)i * step);
}

static void draw_axes(GString *out, const plot *chart)
{
    draw_ticks(out, chart, &chart->x);
    draw_ticks(out, chart, &chart->y);
    g_string_append_printf(out, "<path d='M%d %dV%dH%d' fill='none' stroke='#9aa3b0'/>\n", LEFT,
                           TOP, BOTTOM, RIGHT);
    plot_append_label(out, (LEFT + RIGHT) / 2.0, BOTTOM + 39, "text-anchor='middle'",
                      chart->x.title);
    plot_append_label(out, -(TOP + BOTTOM) / 2.0, 18,
                      "text-anchor='middle' transform='rotate(-90)'", chart->y.title);
}

static void append_vertex(GString *out, const plot *chart, double x, double y)
{
    g_string_append_printf(out, "%.1f,%.1f ", page_x(chart, x), page_y(chart, y));
}

/* Shades the area under a series, or the band of its spread: along the top and back below. */
static void draw_shade(GString *out, const plot *chart, const series *line)
{
    bool area = line->style == PLOT_AREA;
    bool shaded = area;
    for (guint i = 0; i < line->points->len; i++)
        shaded |= point_at(line, i).spread > 0;
    if (!shaded)
        return;
    g_string_append_printf(out, "<polygon fill='%s' fill-opacity='%s' points='", line->colour,
                           area ? ".25" : ".13");
    for (guint i = 0; i < line->points->len; i++) {
        point p = point_at(line, i);
        append_vertex(out, chart, p.x, p.y + p.spread);
    }
    for (guint i = line->points->len; i-- > 0;) {
        point p = point_at(line, i);
        append_vertex(out, chart, p.x, area ? chart->y.min : p.y - p.spread);
    }
    g_string_append(out, "'/>\n");
}

static void draw_line(GString *out, const plot *chart, const series *line)
{
    g_string_append_printf(out,
                           "<polyline fill='none' stroke='%s' stroke-width='%s' "
                           "stroke-linejoin='round' points='",
                           line->colour, line->style == PLOT_AREA ? "1.2" : "2");
    for (guint i = 0; i < line->points->len; i++)
        append_vertex(out, chart, point_at(line, i).x, point_at(line, i).y);
    g_string_append(out, "'/>\n");
    for (guint i = 0; line->style == PLOT_DOTS && i < line->points->len; i++)
        g_string_append_printf(out, "<circle cx='%.1f' cy='%.1f' r='2.8' fill='%s'/>\n",
                               page_x(chart, point_at(line, i).x),
                               page_y(chart, point_at(line, i).y), line->colour);
}

static void draw_mark(GString *out, const plot *chart)
{
    double x = page_x(chart, chart->mark);
    bool on_left = x < (LEFT + RIGHT) / 2.0;
    g_string_append_printf(out, "<path d='M%.1f %dV%d' stroke='#1b1f27' stroke-dasharray='5 4'/>",
                           x, TOP, BOTTOM);
    plot_append_label(out, on_left ? x + 6 : x - 6, TOP + 13, on_left ? "" : "text-anchor='end'",
                      chart->mark_label);
}

/* Flows the labels into rows and returns the height of the page. */
static int draw_legend(GString *out, const plot *chart)
{
    int x = LEFT;
    int y = LEGEND_TOP;
    for (guint s = 0; s < chart->series->len; s++) {
        const series *line = series_at(chart, s);
        int width = LEGEND_KEY + LETTER_WIDTH * (int)g_utf8_strlen(line->label, -1);
        if (x > LEFT && x + width > RIGHT) {
            x = LEFT;
            y += LEGEND_ROW;
        }
        g_string_append_printf(out, "<path d='M%d %dh20' stroke='%s' stroke-width='3'/>", x, y - 4,
                               line->colour);
        plot_append_label(out, x + LEGEND_KEY, y, "", line->label);
        x += width + 2 * LETTER_WIDTH;
    }
    return y + LEGEND_ROW;
}

void plot_free(plot *chart)
{
    for (guint s = 0; s < chart->series->len; s++) {
        g_free(series_at(chart, s)->label);
        g_array_unref(series_at(chart, s)->points);
    }
    g_array_unref(chart->series);
    g_free(chart->mark_label);
    g_free(chart->title);
    g_free(chart);
}

void plot_write(GString *out, plot *chart)
{
    g_autoptr(GString) legend = g_string_new(NULL);
    plot_open_svg(out, WIDTH, draw_legend(legend, chart), chart->title);
    fit_axes(chart);
    draw_axes(out, chart);
    for (guint s = 0; s < chart->series->len; s++)
        draw_shade(out, chart, series_at(chart, s));
    for (guint s = 0; s < chart->series->len; s++)
        draw_line(out, chart, series_at(chart, s));
    if (chart->mark_label)
        draw_mark(out, chart);
    g_string_append_printf(out, "%s</svg>\n", legend->str);
}
